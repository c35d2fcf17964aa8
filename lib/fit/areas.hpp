#pragma once

#include "fit/result.hpp"
#include "fit/scorer.hpp"

namespace gridcast::internal::fit {

/// The misses that are not caused by an edge being a pixel or two out of place. `excused` marks
/// those that have some other explanation.
Raster<std::uint8_t> findOutliers(const Observation& observed, const Guess& guess,
                                  const Scorer& scorer, const Bitmap& drawn,
                                  const Raster<std::uint8_t>& excused);

/// Adds the misses of a patch that differs in most of its pixels, as a texture that has slipped by
/// a row or two does, although each of them alone would pass for a fringe.
void addDensePatches(const Raster<std::uint8_t>& misses, Raster<std::uint8_t>& outliers);

/// Rectangles around the clusters of outliers, with the most misses first. None overlap.
std::vector<UnexplainedArea> findAreas(const Raster<std::uint8_t>& outliers,
                                       const Raster<std::uint8_t>& misses);

/// How many marks lie in none of the areas.
std::int64_t countOutside(const Raster<std::uint8_t>& marks,
                          const std::vector<UnexplainedArea>& areas);

/// Whether they cover so little that ignoring them leaves enough of the picture to fit.
bool canBeIgnored(const std::vector<UnexplainedArea>& areas, Size size);

}  // namespace gridcast::internal::fit
