// Lights the rows of a stripe, exactly as reference_light.cpp does.

// Highway includes this once for each target.
#if defined(GRIDCAST_SIMD_LIGHT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDCAST_SIMD_LIGHT_INL
#undef GRIDCAST_SIMD_LIGHT_INL
#else
#define GRIDCAST_SIMD_LIGHT_INL
#endif

#include <hwy/highway.h>

#include "engine/render/band_rows.hpp"
#include "engine/render/simd_colors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridcast::internal::HWY_NAMESPACE {

/// For a batch whose colours stay as they are.
struct NoLight {
  static HWY_INLINE Words apply(Words colors, int /*row*/, float /*t*/) { return colors; }
};

class StripeLight {
 public:
  StripeLight(const BatchLights& lights, const BatchLight& light, int lane, int band,
              std::vector<BandRows::ActiveBeam>& scratch)
      : light_(light), lane_(lane) {
    scratch.clear();
    for (const Beam& beam : lights.beamsOf(light)) {
      const std::uint32_t* mask = &lights.masks[beam.firstMask + band - beam.bands.top].lanes[lane];
      if (!hn::AllTrue(kWord, hn::Load(kWord, mask) == hn::Zero(kWord)))
        scratch.push_back({&beam, mask});
    }
    activeBeams_ = scratch;
  }

  [[nodiscard]] HWY_INLINE Words apply(Words colors, int row, float t) const {
    Floats red = load(light_.base[0]);
    Floats green = load(light_.base[1]);
    Floats blue = load(light_.base[2]);
    const Words bit = splat(1U << row % kBandRows);
    for (const auto& [beam, mask] : activeBeams_) {
      const auto shines = hn::RebindMask(kFloat, hn::TestBit(hn::Load(kWord, mask), bit));
      const Floats strength = hn::IfThenElseZero(shines, strengthAt(splat(t), *beam));
      red += splat(beam->gain[0]) * strength;
      green += splat(beam->gain[1]) * strength;
      blue += splat(beam->gain[2]) * strength;
    }
    const auto asFloats = [](Words levels)
                              HWY_ATTR { return hn::ConvertTo(kFloat, hn::BitCast(kInt, levels)); };
    const Floats alpha = asFloats(alphaOf(colors));
    const auto channel = [&](Words levels, Floats factor) HWY_ATTR {
      return hn::BitCast(kWord, wholePartOf(hn::Min(
                                    asFloats(levels & splat(255U)) * factor + splat(0.5F), alpha)));
    };
    return channel(colors, red) | hn::ShiftLeft<8>(channel(hn::ShiftRight<8>(colors), green)) |
           hn::ShiftLeft<16>(channel(hn::ShiftRight<16>(colors), blue)) |
           (colors & splat(0xff000000U));
  }

 private:
  [[nodiscard]] HWY_INLINE Floats load(const Lanes<float>& field) const {
    return hn::Load(kFloat, &field[lane_]);
  }

  [[nodiscard]] HWY_INLINE Floats strengthAt(Floats t, const Beam& beam) const {
    const Floats ahead = load(beam.speed) * t - load(beam.along);
    const Floats square = ahead * ahead + load(beam.aside);
    const Floats fall =
        hn::Max(splat(1.0F) - square * splat(beam.inverseSquareRadius), splat(0.0F));
    const Floats guess =
        hn::BitCast(kFloat, splat(kRootGuess) - hn::ShiftRight<1>(hn::BitCast(kWord, square)));
    return load(beam.facing) * (guess * (splat(kRootBend) - square * guess * guess)) *
           (fall * fall);
  }

  const BatchLight& light_;
  std::span<const BandRows::ActiveBeam> activeBeams_;
  int lane_;
};

}  // namespace gridcast::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
