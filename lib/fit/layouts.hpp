#pragma once

#include <vector>
#include "fit/lead.hpp"
#include "fit/skyline.hpp"
#include "system/threads.hpp"

namespace gridcast::internal::fit {

/// The cameras, with any faults of geometry, whose walls best follow the skyline. Some with no
/// fault are always among them.
std::vector<Lead> findLayouts(const Evidence& evidence, const Skyline& skyline,
                              const Threads& threads);

/// The share of the columns in which a guess's wall ends within two pixels of the skyline.
double shareOnSkyline(const Evidence& evidence, const Skyline& skyline, const Guess& guess);

}  // namespace gridcast::internal::fit
