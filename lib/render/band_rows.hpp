#pragma once

#include <array>
#include <optional>

#include "render/band.hpp"
#include "render/sampling.hpp"

namespace gridcast::internal {

/// What all columns have in common in each row of a band, worked out once. Indexed from its top.
class BandRows {
 public:
  struct Level {
    float depth;
    float stretch;
    std::uint32_t fog;
  };

  BandRows(const Frame& frame, Rows rows) : frame_(frame), rows_(rows), origin_(frame) {
    for (int i = 0; i < rows.count(); ++i)
      belowHorizon_[i] = toFloat(frame.camera().belowHorizon(rows.top + i));
  }

  [[nodiscard]] const LevelOrigin& origin() const { return origin_; }
  [[nodiscard]] const float* belowHorizon() const { return belowHorizon_.data(); }

  /// For a level surface at `height`. Valid until the next call.
  const Level* level(double height) {
    if (height_ == height) return level_.data();
    height_ = height;
    for (int i = 0; i < rows_.count(); ++i) {
      const LevelRow row(frame_.camera(), height, rows_.top + i);
      level_[i] = {toFloat(row.depth), row.stretch(),
                   static_cast<std::uint32_t>(fogWeight(frame_.world().fog, row.depth))};
    }
    return level_.data();
  }

 private:
  const Frame& frame_;
  Rows rows_;
  LevelOrigin origin_;
  std::array<float, kBandRows> belowHorizon_{};
  std::optional<double> height_;
  std::array<Level, kBandRows> level_{};
};

}  // namespace gridcast::internal
