#pragma once

#include <vector>
#include "fit/estimate.hpp"
#include "fit/skyline.hpp"
#include "system/threads.hpp"

namespace gridcast::internal::fit {

/// The cameras, with any faults of geometry, whose walls best follow the skyline. Some with no
/// fault are always among them.
std::vector<Estimate> findCameras(const Observation& observed, const Skyline& skyline,
                                  const Threads& threads);

/// Of the columns that show a wall's end, the share in which a guess's wall ends within two pixels
/// of it. It is 0 if there are too few of them to tell.
double shareOnSkyline(const Observation& observed, const Skyline& skyline, const Guess& guess);

}  // namespace gridcast::internal::fit
