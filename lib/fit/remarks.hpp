#pragma once

#include <string>
#include "fit/result.hpp"
#include "fit/scorer.hpp"

namespace gridcast::internal::fit {

/// How many pixels of a guess's picture show each facet, leaving out the ignored; or only those
/// that are marked.
ByFacet<std::int64_t> countFacets(const Observation& observed, const Guess& guess,
                                  const Raster<std::uint8_t>* marks = nullptr);

/// What this view cannot show, and which view would.
std::vector<std::string> unsettledIn(const Observation& observed, const Guess& guess,
                                     const Scorer& scorer);

/// Which facets have the right colours and which have not, for a guess whose outline fits.
Settled settledBy(const Residual& residual, const Observation& observed, const Guess& guess,
                  std::optional<FovRange> fov);

/// What is settled and what is not, in a line each.
std::string describe(const Settled& settled);

/// Which facets are mostly wrong. `allowed` misses are few enough.
std::vector<std::string> remarksOn(const Residual& residual, const Observation& observed,
                                   const Guess& guess, std::int64_t allowed);

/// What to do if the areas are no bug. `view` is the size of the crop.
std::string adviceOnAreas(const std::vector<UnexplainedArea>& areas, Size view);

}  // namespace gridcast::internal::fit
