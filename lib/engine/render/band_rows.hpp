#pragma once

#include <array>
#include <bit>

#include "engine/render/band.hpp"
#include "engine/render/batch_lights.hpp"
#include "engine/render/sampling.hpp"

namespace gridcast::internal {

/// What all columns have in common in each row of a band, worked out once.
class BandRows {
 public:
  /// By the row's number modulo kBandRows.
  template <class T>
  using Values = std::array<T, kBandRows>;

  /// The value for the first of some rows, which those for the others follow.
  template <class T>
  static const T* from(const Values<T>& values, Rows rows) {
    return &values[indexOf(rows.top)];
  }

  struct Level {
    Values<float> depth;
    Values<float> stretch;
    Values<int> fog;
    Values<float> lightT;
  };

  /// The rows must not cross a multiple of kBandRows. `lighting` is null if there is none.
  BandRows(const Frame& frame, const Lighting* lighting, Rows rows)
      : frame_(frame), lighting_(lighting), origin_(frame) {
    for (int row = rows.top; row < rows.bottom; ++row)
      belowHorizon_[indexOf(row)] = toFloat(frame.camera().belowHorizon(row));
  }

  [[nodiscard]] const Frame& frame() const { return frame_; }
  [[nodiscard]] const Lighting* lighting() const { return lighting_; }
  [[nodiscard]] const LevelOrigin& origin() const { return origin_; }
  [[nodiscard]] const float* belowHorizon(Rows rows) const { return from(belowHorizon_, rows); }

  /// For a level surface at `height`. Only `rows` are sure to be set, and only until the next call.
  const Level& level(double height, Rows rows) {
    Recent& recent = recentAt(height);
    const std::uint64_t wanted = ((std::uint64_t{1} << rows.count()) - 1) << indexOf(rows.top);
    for (std::uint64_t missing = wanted & ~recent.known; missing != 0; missing &= missing - 1) {
      const int i = std::countr_zero(missing);
      const LevelRow row(frame_.camera(), height, rows.top / kBandRows * kBandRows + i);
      recent.level.depth[i] = toFloat(row.depth);
      recent.level.stretch[i] = row.stretch();
      recent.level.fog[i] = fogWeight(frame_.world().fog, row.depth, Orientation::Level);
      recent.level.lightT[i] = lighting_ != nullptr ? lighting_->levelT(row.depth) : 0;
    }
    recent.known |= wanted;
    return recent.level;
  }

  /// For each of some rows of a batch, its t as SpanLine describes it.
  const float* lightT(const Batch& batch, Rows rows) {
    return batch.orientation == Orientation::Level ? from(level(batch.height, rows).lightT, rows)
                                                   : belowHorizon(rows);
  }

 private:
  struct Recent {
    double height = 0;
    std::uint64_t known = 0;  ///< A bit for each row.
    Level level;
  };

  static unsigned indexOf(int row) { return static_cast<unsigned>(row) % kBandRows; }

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
  LevelOrigin origin_;
  Values<float> belowHorizon_{};
  std::array<Recent, 8> recent_;
  std::size_t misses_ = 0;
};

}  // namespace gridcast::internal
