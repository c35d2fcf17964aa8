#include "engine/render/reference_light.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/render/sampling.hpp"

namespace gridcast::internal::reference {

namespace {

float dot(Float3 a, Float3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

/// But for the factor kRootScale.
float inverseRoot(float value) {
  const auto guess = std::bit_cast<float>(kRootGuess - (std::bit_cast<std::uint32_t>(value) >> 1));
  return guess * (kRootBend - value * guess * guess);
}

/// The rows from `first` to `last`, both included, of one span.
class Run {
 public:
  Run(const Lighting& lighting, const Span& span, const SpanLine& line)
      : line_(line),
        isLevel_(span.isLevel()),
        drop_(lighting.dropTo(span.height)),
        horizonRow_(lighting.horizonRow()),
        first_(static_cast<float>(span.rows.top)),
        last_(static_cast<float>(span.rows.bottom - 1)) {}

  [[nodiscard]] bool has(int row) const {
    return static_cast<float>(row) >= first_ && static_cast<float>(row) <= last_;
  }

  /// Keeps the rows where `offset + slope * t` is not negative.
  void keep(float offset, float slope) {
    // On a level t is drop / below, and multiplying by the size of `below` makes that linear too.
    const float constant = isLevel_ ? slope * std::abs(drop_) : offset;
    const float perRow = isLevel_ ? (drop_ > 0 ? offset : 0 - offset) : slope;
    if (perRow >= 0) {
      first_ = std::max(first_, horizonRow_ - constant / std::max(perRow, kLeastSlope));
    } else {
      last_ = std::min(last_, horizonRow_ - constant / std::min(perRow, -kLeastSlope));
    }
  }

  void keep(std::span<const HalfSpace> halves) {
    for (const HalfSpace& half : halves)
      keep(dot(half.normal, line_.origin) + half.offset, dot(half.normal, line_.way) * line_.speed);
  }

 private:
  SpanLine line_;
  bool isLevel_;
  float drop_;
  float horizonRow_;
  float first_;
  float last_;
};

/// A lamp relative to a span's line. Its squared distance is (speed * t - along)^2 + aside.
struct LampTerms {
  LampTerms(const Lamp& lamp, const SpanLine& line) {
    if (lamp.isSun) {
      facing = dot(line.normal, lamp.place) * line.shade * kRootScale;
      return;
    }
    const Float3 gap{lamp.place.x - line.origin.x, lamp.place.y - line.origin.y,
                     lamp.place.z - line.origin.z};
    speed = line.speed;
    along = dot(gap, line.way);
    const Float3 rest{gap.x - line.way.x * along, gap.y - line.way.y * along,
                      gap.z - line.way.z * along};
    aside = std::max(dot(rest, rest), kLeastSquareDistance);
    facing = dot(line.normal, gap) * line.shade * kRootScale;
  }

  [[nodiscard]] float strengthAt(float t, const Lamp& lamp) const {
    const float ahead = speed * t - along;
    const float square = ahead * ahead + aside;
    const float fall = std::max(1 - square * lamp.inverseSquareRadius, 0.0F);
    return facing * inverseRoot(square) * (fall * fall);
  }

  float speed = 0;
  float along = 0;
  float aside = 1;
  float facing = 0;  ///< The cosine times the distance, which is the same all along a flat surface.
};

}  // namespace

std::array<Gain, kBandRows> lightOn(const Frame& frame, const Lighting& lighting, const Span& span,
                                    Rows rows) {
  std::array<Gain, kBandRows> gains{};
  gains.fill(lighting.baseOf(span));
  if (!Lighting::takesLamps(span.kind)) return gains;
  const SpanLine line = lighting.lineOf(span);
  for (const Lamp& lamp : lighting.lamps()) {
    const LampTerms terms(lamp, line);
    const auto sector = lamp.reach(lighting.sectorOf(span));
    if (!sector || !(terms.facing > 0)) continue;

    Run reached(lighting, span, line);
    if (!lamp.isSun) {
      const float half = std::sqrt(std::max(lamp.squareRadius - terms.aside, 0.0F));
      reached.keep(half - terms.along, terms.speed);
      reached.keep(half + terms.along, 0 - terms.speed);
    }
    reached.keep(lamp.shadows->bounds());
    std::array<bool, kBandRows> isShadowed{};
    lamp.shadows->forEachShadow(*sector, [&](std::span<const HalfSpace> shadow) {
      Run dark = reached;
      dark.keep(shadow);
      for (int i = 0; i < rows.count(); ++i)
        isShadowed[i] = isShadowed[i] || dark.has(rows.top + i);
      return true;
    });

    for (int row = rows.top, i = 0; row < rows.bottom; ++row, ++i) {
      if (!reached.has(row) || isShadowed[i]) continue;
      const float t = span.isLevel()
                          ? lighting.levelT(LevelRow(frame.camera(), span.height, row).depth)
                          : toFloat(frame.camera().belowHorizon(row));
      const float strength = terms.strengthAt(t, lamp);
      for (std::size_t c = 0; c < lamp.gain.size(); ++c) gains[i][c] += lamp.gain[c] * strength;
    }
  }
  return gains;
}

Color lit(Color color, const Gain& gain) {
  const auto channel = [&](std::uint8_t level, float factor) {
    return static_cast<std::uint8_t>(
        std::min(static_cast<float>(level) * factor + 0.5F, static_cast<float>(color.a)));
  };
  return {channel(color.r, gain[0]), channel(color.g, gain[1]), channel(color.b, gain[2]), color.a};
}

}  // namespace gridcast::internal::reference
