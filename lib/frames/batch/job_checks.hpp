#pragma once

#include <span>

#include "frames/batch/path_job.hpp"

namespace gridcast::internal {

/// The indices of the frames that a job asks for.
std::vector<int> selectFrames(const CameraPath& path, const PathJob& job);

/// Refuses outputs that the frames with these indices may not be written to, before any is.
void refuseUnsafeOutputs(const Scene& scene, const PathJob& job, std::span<const int> indices,
                         const Ownership& ownership);

/// Deletes the stamped frames after the number `last`, which ffmpeg would append to the film.
/// Returns their count.
int removeFramesPast(int last, const Output& output, const Ownership& ownership);

/// What may mislead whoever reads an output after these frames have been written to it.
void warnOfOutput(const CameraPath& path, std::span<const int> indices, const Output& output,
                  Warnings& warnings);

}  // namespace gridcast::internal
