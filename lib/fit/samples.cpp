#include "fit/samples.hpp"

namespace gridcast::internal::fit {
namespace {

/// By the gap between two colours. A gap that rounding could cause has a small cost.
constexpr std::array<double, 256> costsOfGaps() {
  std::array<double, 256> costs{0, 0.02, 0.05};
  for (std::size_t gap = 3; gap < costs.size(); ++gap)
    costs[gap] = static_cast<double>(gap) / static_cast<double>(gap + 12);
  return costs;
}
constexpr std::array<double, 256> kCosts = costsOfGaps();

}  // namespace

Samples::Samples(const Observation& observed, const Skyline& skyline, int columns)
    : observed_(observed) {
  constexpr int kOnWall = 16;
  constexpr int kAnywhere = 10;
  const int height = observed.size().height;
  for (const int x : spreadColumns(observed.size().width, columns)) {
    SampledColumn& column = columns_.emplace_back(SampledColumn{x});
    const auto take = [&](double row) {
      const int y = static_cast<int>(row);
      if (row >= 0 && y < height && observed.counts(x, y))
        column.pixels.emplace_back(y, observed.screenshot.at(x, y));
    };
    const Rows wall = skyline.rowsAt(x);
    for (int i = 0; i < kOnWall; ++i)
      take(wall.top + (i + randomAt(1, x, i)) * wall.count() / kOnWall);
    for (int i = 0; i < kAnywhere; ++i) take((i + randomAt(2, x, i)) * height / kAnywhere);
    // Programs differ by a row in where a wall ends, so the two rows at the edge are left out.
    if (wall.count() < height) {
      for (const int row : {wall.top - 2, wall.top + 1, wall.bottom - 2, wall.bottom + 1})
        take(row);
    }
    count_ += static_cast<int>(column.pixels.size());
  }
}

ByFacet<double> Samples::losses(const Guess& guess) const {
  const Mimic mimic(observed_, guess);
  ByFacet<double> losses;
  if (!mimic.canSee()) losses[Facet::Other] = 1;
  const double share = 1.0 / std::max(count_, 1);
  forEach(mimic, [&](const Mimic::Slice& slice, const Mimic::Texel& texel, Color seen) {
    // The sky is not mimicked.
    constexpr double kUnknown = 0.1;
    losses[texel.facet] += share * (texel.facet == Facet::Other
                                        ? kUnknown
                                        : kCosts[gapBetween(mimic.colorOf(slice, texel), seen)]);
  });
  return losses;
}

}  // namespace gridcast::internal::fit
