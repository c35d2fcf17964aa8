#pragma once

#include "imaging/compare/channel_rows.hpp"

namespace gridcast::internal {

/// Neighbours that differ by more than this in some channel have an edge between them.
constexpr int kEdgeContrast = 12;

/// What happened to the pairs of neighbouring pixels of which one or both changed.
struct PairCounts {
  std::int64_t stayedFlat = 0;
  std::int64_t stayedEdges = 0;
  std::int64_t broken = 0;     ///< Flat in one picture, and an edge in the other.
  std::int64_t roughened = 0;  ///< Flat in one picture only, as under noise.
};

/// Sums over the red, green and blue of changed pixels.
struct LevelSums {
  std::int64_t gained = 0;
  std::int64_t lost = 0;
};

/// Relates the changed pixels of two pictures of one size to those around them. It is quickest to
/// ask for rows in their order.
class Neighbours {
 public:
  /// `marks` has 1 for each changed pixel.
  Neighbours(const Image& before, const Image& after, const Raster<std::uint8_t>& marks, Simd simd);

  /// 1 for each changed pixel of a row whose colour in each picture is next to it in the other. The
  /// result lasts until the next call.
  const std::uint8_t* findMoved(int y);

  /// Pairs each pixel of a row but the first with those to its left and above it. `y` is not 0.
  void countPairs(int y, PairCounts& counts);

  void sumLevels(int y, LevelSums& sums);

 private:
  ChannelRows before_;
  ChannelRows after_;
  const Raster<std::uint8_t>& marks_;
  bool hasAlpha_;
  Simd simd_;
  Buffer rowMarks_;  ///< For one row, with zeros behind it for whole vectors.
};

}  // namespace gridcast::internal
