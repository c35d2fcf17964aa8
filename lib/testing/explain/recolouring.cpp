#include "testing/explain/recolouring.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "imaging/compare/neighbours.hpp"

namespace gridcast::internal {

std::optional<Finding> findRecolouring(const Discrepancy& discrepancy) {
  const Comparison& comparison = discrepancy.comparison;
  if (!comparison.bounds) return std::nullopt;
  const Rows changed{comparison.bounds->y, comparison.bounds->y + comparison.bounds->height};
  Neighbours neighbours(discrepancy.golden, discrepancy.actual, comparison.marks, discrepancy.simd);
  PairCounts pairs;
  const Rows paired =
      intersect(Rows{changed.top, changed.bottom + 1}, {1, comparison.sizeA.height});
  for (int y = paired.top; y < paired.bottom && pairs.broken == 0; ++y)
    neighbours.countPairs(y, pairs);
  constexpr int kLeastPairs = 32;
  if (pairs.broken > 0 || pairs.roughened > pairs.stayedFlat ||
      std::min(pairs.stayedFlat, pairs.stayedEdges) < kLeastPairs)
    return std::nullopt;

  LevelSums levels;
  for (int y = changed.top; y < changed.bottom; ++y) neighbours.sumLevels(y, levels);
  const std::int64_t net = std::abs(levels.gained - levels.lost);
  const std::string text = "surfaces changed colour";
  if (const bool goesBothWays = 10 * net <= 9 * (levels.gained + levels.lost); goesBothWays)
    return Finding{FindingKind::Recoloured, text, text};
  const std::string topic =
      fmt::format("{}, and are {}", text, levels.gained > levels.lost ? "lighter" : "darker");
  const double mean = static_cast<double>(net) / static_cast<double>(3 * comparison.pixels);
  return Finding{FindingKind::Recoloured,
                 fmt::format("{} by {:.1f} levels on average", topic, mean), topic};
}

}  // namespace gridcast::internal
