#pragma once

#include <optional>
#include "base/system/threads.hpp"
#include "fit/estimate.hpp"
#include "fit/result.hpp"
#include "fit/skyline.hpp"

namespace gridcast::internal::fit {

/// A camera with no fault whose walls end where the screenshot's do, whatever their colours.
struct OutlineFit {
  Skyline skyline;
  Guess guess;
  std::optional<FovRange> fov;  ///< All that fit from the scene's own pose, if they are few.
};

/// Nothing if there is none, or if a fault would follow the skyline clearly better. `cameras` are
/// those of `findCameras`.
std::optional<OutlineFit> fitOutline(const Observation& observed, const Skyline& skyline,
                                     const std::vector<Estimate>& cameras, const Threads& threads);

/// Whether another guess has that outline too, at a field of view within any range.
bool agreesWith(const OutlineFit& outline, const Guess& guess, const Observation& observed);

}  // namespace gridcast::internal::fit
