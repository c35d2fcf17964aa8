#pragma once

#include "base/json/writer.hpp"
#include "gridcast/gridcast.hpp"

namespace gridcast::internal {

/// As an entry of a path's `poses`, so that the reader of those checks it.
Json poseOf(const v1::Changes& changes);

}  // namespace gridcast::internal
