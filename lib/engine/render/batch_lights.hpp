#pragma once

#include <span>
#include <vector>

#include "base/simd/target.hpp"
#include "engine/render/batches.hpp"
#include "engine/render/lighting.hpp"

namespace gridcast::internal {

/// The light of one lamp on one batch. reference_light.cpp says what the lanes mean.
struct alignas(64) Beam {
  Lanes<float> speed, along, aside, facing;
  Gain gain;
  float inverseSquareRadius;
  Rows bands;  ///< Those that it has masks for, counted from the top of the frame.
  std::size_t firstMask;
};

/// A bit for each row of a band, set where the lamp shines.
struct alignas(64) RowMasks {
  Lanes<std::uint32_t> lanes;
};

struct alignas(64) BatchLight {
  std::array<Lanes<float>, 3> base;
  std::size_t firstBeam;
  std::size_t endBeam;
  bool isNeutral;  ///< It changes no colour.
};

/// The light on the batches of one section, with the shadows worked out, for the SIMD painter.
struct BatchLights {
  std::vector<BatchLight> batches;
  std::vector<Beam> beams;
  std::vector<RowMasks> masks;

  void gather(const Lighting& lighting, const Batches& source, Simd simd);

  [[nodiscard]] std::span<const Beam> beamsOf(const BatchLight& light) const {
    return std::span(beams).subspan(light.firstBeam, light.endBeam - light.firstBeam);
  }
  [[nodiscard]] const Lanes<std::uint32_t>& masksOf(const Beam& beam, int band) const {
    return masks[beam.firstMask + band - beam.bands.top].lanes;
  }
};

}  // namespace gridcast::internal
