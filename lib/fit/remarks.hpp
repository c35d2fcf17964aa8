#pragma once

#include <string>
#include "fit/result.hpp"
#include "fit/scorer.hpp"
#include "fit/skyline.hpp"

namespace gridcast::internal::fit {

/// How many pixels of a guess's picture show each facet, leaving out the ignored; or only those
/// that are marked.
ByFacet<std::int64_t> countFacets(const Observation& observed, const Guess& guess,
                                  const Raster<std::uint8_t>* marks = nullptr);

/// What this view cannot show, and which view would.
std::vector<std::string> unsettledIn(const Observation& observed, const Guess& guess,
                                     const Scorer& scorer);

/// How far the walls' outline is right, and which facets are mostly wrong. `allowed` misses are few
/// enough.
std::vector<std::string> remarksOn(const Residual& residual, const Observation& observed,
                                   const Skyline& skyline, const Guess& guess,
                                   std::int64_t allowed);

/// What to do if the areas are no bug. `view` is the size of the crop.
std::string adviceOnAreas(const std::vector<UnexplainedArea>& areas, Size view);

}  // namespace gridcast::internal::fit
