#pragma once

#include <span>

#include "batch/path_job.hpp"

namespace gridcast::internal {

/// The indices of the frames that a job asks for.
std::vector<int> selectFrames(const CameraPath& path, const PathJob& job);

/// Refuses outputs that would replace an input or each other. A scene with no path may have any
/// frame.
void refuseUnsafeOutputs(const Scene& scene, const PathJob& job);

/// What may mislead whoever reads an output after these frames have been written to it.
void warnOfOutput(const CameraPath& path, std::span<const int> indices, const Output& output,
                  Warnings& warnings);

}  // namespace gridcast::internal
