#pragma once

#include "testing/explain/discrepancy.hpp"
#include "testing/results/explanation.hpp"

namespace gridcast::internal {

/// A discrepancy between pictures of one size, in the form that is quickest to measure.
struct PicturePair {
  explicit PicturePair(const Discrepancy& discrepancy);

  [[nodiscard]] bool hasChanged(int x, int y) const { return marks.at(x, y) != 0; }

  /// 1 for each changed pixel of a row whose colour in each picture is next to it in the other.
  void findMoved(int y, std::span<std::uint8_t> moved) const;

  Bitmap golden;
  Bitmap actual;
  const Raster<std::uint8_t>& marks;
};

/// The largest difference in one channel.
int contrast(Color a, Color b);

/// Neighbours that differ by more than this have an edge between them.
constexpr int kEdgeContrast = 12;

/// Colours changed, while all edges and flat areas stayed where they were.
std::optional<Finding> findRecolouring(const PicturePair& pair);

}  // namespace gridcast::internal
