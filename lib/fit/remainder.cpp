#include "fit/remainder.hpp"

#include <utility>
#include "fit/areas.hpp"

namespace gridcast::internal::fit {

Allowance allowanceFor(const ByFacet<std::int64_t>& shown, std::int64_t pixels,
                       bool hasFineDetail) {
  std::int64_t onWalls = 0;
  for (const Face side : kSides) onWalls += shown[facetOf(side)];
  const bool isCloseUp = 20 * onWalls > 19 * pixels;
  // With no outline of a wall in view, many wrong guesses nearly match a few large texels.
  if (isCloseUp && !hasFineDetail) return {pixels / 1000, 0, true};
  // Walls may be a small part of the picture.
  const std::int64_t misses = std::min(pixels / 50, onWalls / 10);
  // Near misses need fine detail, since a large texel is many pixels from the next.
  return {misses, hasFineDetail ? 2 * misses : 0, isCloseUp};
}

Remainder remainderOf(const Residual& residual, const Allowance& allowed,
                      const Observation& observed, const Guess& guess, const Scorer& scorer) {
  const Size size = observed.size();
  if (std::cmp_greater(2 * residual.missed, size.area())) return {};
  const Raster<std::uint8_t> nearMisses = scorer.findNearMisses(residual, guess);
  const auto isSmallWithout = [&](const std::vector<UnexplainedArea>& areas) {
    return countOutside(residual.misses, areas) -
               std::min(countOutside(nearMisses, areas), allowed.nearMisses) <=
           allowed.misses;
  };
  Raster<std::uint8_t> outliers =
      findOutliers(observed, guess, scorer, residual.drawn,
                   allowed.nearMisses > 0 ? nearMisses : Raster<std::uint8_t>(size));
  // In a close-up, coordinates that round to the next texel do so over a whole patch.
  if (!allowed.isCloseUp || allowed.nearMisses == 0) addDensePatches(residual.misses, outliers);
  Remainder remainder{.areas = findAreas(outliers, residual.misses),
                      .nearMisses = countOutside(nearMisses, {}),
                      .isSmall = isSmallWithout({})};
  if (const std::int64_t scattered = countOutside(outliers, remainder.areas);
      remainder.isSmall && std::cmp_greater(scattered, 20 + size.area() / 2000)) {
    remainder.scattered = scattered;
    remainder.isSmall = false;
  }
  // A wrong level or camera leaves areas all over the picture, and naming them would mislead.
  constexpr std::size_t kMostAreas = 12;
  if (!isSmallWithout({}) &&
      !(isSmallWithout(remainder.areas) && canBeIgnored(remainder.areas, size) &&
        remainder.areas.size() <= kMostAreas))
    remainder.areas.clear();
  return remainder;
}

}  // namespace gridcast::internal::fit
