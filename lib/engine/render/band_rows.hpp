#pragma once

#include <array>
#include <bit>
#include <vector>

#include "engine/render/band.hpp"
#include "engine/render/batch_lights.hpp"
#include "engine/render/sampling.hpp"

namespace gridcast::internal {

/// What all columns have in common in each row of a band, worked out once.
class BandRows {
 public:
  struct LevelValues {
    float depth;
    float stretch;
    int fog;
    float lightT;
  };

  /// A beam that reaches a stripe, and its mask there.
  struct ActiveBeam {
    const Beam* beam;
    const std::uint32_t* mask;
  };

  /// The rows must not cross a multiple of kBandRows. `lighting` is null if there is none.
  BandRows(const Frame& frame, const Lighting* lighting, Rows rows)
      : frame_(frame), lighting_(lighting), top_(rows.top), origin_(frame) {
    for (int i = 0; i < rows.count(); ++i)
      belowHorizon_[i] = toFloat(frame.camera().belowHorizon(rows.top + i));
  }

  [[nodiscard]] const Frame& frame() const { return frame_; }
  [[nodiscard]] const Lighting* lighting() const { return lighting_; }
  [[nodiscard]] std::vector<ActiveBeam>& beamScratch() { return activeBeams_; }
  [[nodiscard]] const LevelOrigin& origin() const { return origin_; }
  [[nodiscard]] const float* belowHorizon(Rows rows) const {
    return &belowHorizon_[rows.top - top_];
  }

  /// For some rows of a level surface at `height`. Valid until the next call.
  const LevelValues* level(double height, Rows rows) {
    Recent& recent = recentAt(height);
    const std::uint64_t wanted = ((std::uint64_t{1} << rows.count()) - 1) << (rows.top - top_);
    for (std::uint64_t missing = wanted & ~recent.known; missing != 0; missing &= missing - 1) {
      const int i = std::countr_zero(missing);
      const LevelRow row(frame_.camera(), height, top_ + i);
      recent.rows[i] = {toFloat(row.depth), row.stretch(),
                        fogWeight(frame_.world().fog, row.depth, Orientation::Level),
                        lighting_ != nullptr ? lighting_->levelT(row.depth) : 0};
    }
    recent.known |= wanted;
    return &recent.rows[rows.top - top_];
  }

 private:
  struct Recent {
    double height = 0;
    std::uint64_t known = 0;  ///< A bit for each row.
    std::array<LevelValues, kBandRows> rows;
  };

  Recent& recentAt(double height) {
    for (Recent& recent : recent_) {
      if (recent.height == height) return recent;
    }
    Recent& oldest = recent_[++misses_ % recent_.size()];
    oldest.height = height;
    oldest.known = 0;
    return oldest;
  }

  const Frame& frame_;
  const Lighting* lighting_;
  std::vector<ActiveBeam> activeBeams_;
  int top_;
  LevelOrigin origin_;
  std::array<float, kBandRows> belowHorizon_{};
  std::array<Recent, 8> recent_;
  std::size_t misses_ = 0;
};

}  // namespace gridcast::internal
