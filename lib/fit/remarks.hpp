#pragma once

#include <string>
#include "fit/jury.hpp"
#include "fit/skyline.hpp"

namespace gridcast::internal::fit {

/// How many pixels of a guess's picture show each facet, leaving out the ignored; or only those
/// that are marked.
ByFacet<std::int64_t> countFacets(const Evidence& evidence, const Guess& guess,
                                  const Raster<std::uint8_t>* marks = nullptr);

/// What this view cannot show, and which view would.
std::vector<std::string> unsettledIn(const Evidence& evidence, const Guess& guess,
                                     const Jury& jury);

/// Where the unexplained pixels lie. `allowed` are few enough, and `origin` is that of the crop.
std::vector<std::string> remarksOn(const Trial& trial, const Evidence& evidence,
                                   const Skyline& skyline, const Guess& guess, std::int64_t allowed,
                                   Cell origin);

}  // namespace gridcast::internal::fit
