#include "fit/seams.hpp"

#include <bit>
#include <map>
#include <utility>
#include "fit/areas.hpp"
#include "fit/mimic.hpp"

namespace gridcast::internal::fit {
namespace {

/// Of the misses that are one row thick and lie at a wall's end, those of the commonest colour.
Seam likeliestSeam(const Residual& residual, const Observation& observed, const Guess& guess) {
  const Mimic mimic(observed, guess);
  const Bitmap& seen = observed.screenshot;
  std::map<std::uint32_t, std::vector<Cell>> byColor;
  for (int x = 0; x < seen.width(); ++x) {
    const Rows wall = mimic.slice(x).rows;
    if (wall.count() < 4) continue;
    for (const int end : {wall.top, wall.bottom}) {
      for (int y = std::max(end - 2, 1); y < std::min(end + 2, seen.height() - 1); ++y) {
        const Color color = seen.at(x, y);
        if (residual.misses.at(x, y) != 0 && color != seen.at(x, y - 1) &&
            color != seen.at(x, y + 1))
          byColor[std::bit_cast<std::uint32_t>(color)].push_back({x, y});
      }
    }
  }
  Seam seam;
  for (auto& [color, pixels] : byColor) {
    if (pixels.size() > seam.pixels.size()) seam = {std::bit_cast<Color>(color), std::move(pixels)};
  }
  return seam;
}

}  // namespace

std::optional<Seam> findSeam(const Residual& residual, const Observation& observed,
                             const Guess& guess, const Scorer& scorer) {
  constexpr int kFewestPixels = 32;
  const Size size = observed.size();
  // With many misses the camera is wrong, and so is every end.
  if (std::cmp_greater(10 * residual.missed, size.area())) return std::nullopt;
  const Seam seam = likeliestSeam(residual, observed, guess);
  if (std::ssize(seam.pixels) < kFewestPixels ||
      8 * (seam.pixels.back().x - seam.pixels.front().x) < size.width)
    return std::nullopt;
  const Raster<std::uint8_t> outliers =
      findOutliers(observed, guess, scorer, residual.drawn, Raster<std::uint8_t>(size));
  const auto isOutlier = [&](Cell pixel) { return outliers.at(pixel.x, pixel.y) != 0; };
  if (std::ranges::count_if(seam.pixels, isOutlier) < kFewestPixels) return std::nullopt;
  return seam;
}

}  // namespace gridcast::internal::fit
