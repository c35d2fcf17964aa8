#pragma once

#include "frames/batch/path_job.hpp"

namespace gridcast::internal {

/// Writes one picture with a `grid` of evenly spaced frames, from the first that the job selects to
/// the last. The job's one output is that picture.
PathProgress renderSheet(const Scene& scene, const PathJob& job, Size grid);

}  // namespace gridcast::internal
