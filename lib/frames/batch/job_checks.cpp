#include "frames/batch/job_checks.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "base/core/limits.hpp"
#include "base/core/text.hpp"

namespace gridcast::internal {
namespace {

/// Two patterns can give the same name at some numbers only, as %d and %02d do from 10 on.
void refuseOverlappingPatterns(const Scene& scene, const PathJob& job) {
  const int last = scene.path ? scene.path->numberOf(scene.path->size() - 1) : limits::kFrames - 1;
  for (const Output& output : job.outputs) {
    for (const Output& other : job.outputs) {
      if (!output.pattern || !other.pattern || &other == &output) continue;
      for (const int number : {0, last}) {
        const auto same = other.pattern->numberOf(output.fileOf(number));
        if (same && *same <= last)
          refuseSharedOutputs(std::array{output.fileOf(number), other.fileOf(*same)});
      }
    }
  }
}

void refuseFramesOnDisk(const Scene& scene, const Output& output, std::span<const int> indices,
                        const Ownership& ownership) {
  for (const int number : output.pattern->numbersOnDisk()) {
    const auto index = scene.path ? scene.path->indexOf(number) : std::nullopt;
    if (index && std::binary_search(indices.begin(), indices.end(), *index))
      output.permit(ownership, number);
    if (index || !scene.path) ownership.refuseInput(output.fileOf(number));
  }
}

}  // namespace

std::vector<int> selectFrames(const CameraPath& path, const PathJob& job) {
  const int end = path.numberOf(path.size() - 1);
  const int first = job.range.first.value_or(path.numberOf(0));
  const int last = job.range.last.value_or(end);
  if (first > last || last > end || last < path.numberOf(0)) {
    throw Error({"--frames"}, fmt::format("found {}:{}; the path's frames run from {} to {}", first,
                                          last, path.numberOf(0), end));
  }
  std::vector<int> indices;
  for (int index = 0; index < path.size(); ++index) {
    const int number = path.numberOf(index);
    if (number >= first && number <= last && job.shard.takes(number)) indices.push_back(index);
  }
  return indices;
}

void refuseUnsafeOutputs(const Scene& scene, const PathJob& job, std::span<const int> indices,
                         const Ownership& ownership) {
  std::vector<fs::path> singleFiles;
  if (job.manifest)
    singleFiles.push_back(ownership.named(*job.manifest, FileKind::Manifest).path());
  for (const Output& output : job.outputs) {
    if (output.pattern) continue;
    if (job.resume)
      throw Error({output.path},
                  "--resume needs a folder or a pattern, not one file for all frames");
    singleFiles.push_back(output.permit(ownership).path());
  }
  std::vector<fs::path> files = singleFiles;
  for (const Output& output : job.outputs) {
    if (!output.pattern) continue;
    files.push_back(output.fileOf(0));
    for (const fs::path& file : singleFiles) {
      if (output.pattern->numberOf(file)) files.push_back(file);
    }
    refuseFramesOnDisk(scene, output, indices, ownership);
  }
  refuseSharedOutputs(files);
  refuseOverlappingPatterns(scene, job);
}

int removeFramesPast(int last, const Output& output, const Ownership& ownership) {
  if (!output.pattern) return 0;
  const auto lengthOf = [&](int number) { return textOf(output.fileOf(number)).size(); };
  int count = 0;
  std::optional<int> removed;
  for (const int number : output.pattern->numbersOnDisk()) {
    // A longer name may be of another film, as take2000.png is beside take%03d.png.
    if (number <= last || (lengthOf(number) != lengthOf(last) && removed != number - 1)) continue;
    ownership.removeIfOwned(output.fileOf(number), {Purpose::Frame});
    if (isOccupied(output.fileOf(number))) continue;
    removed = number;
    ++count;
  }
  return count;
}

void warnOfOutput(const CameraPath& path, std::span<const int> indices, const Output& output,
                  Warnings& warnings) {
  const auto warn = [&](const std::string& cause) {
    warnings.push_back(messageAt({output.path}, cause));
  };
  if (indices.empty() && output.container == Container::Video) {
    warn(fmt::format("no frame was selected, so no video was written{}",
                     isOccupied(output.path) ? "; the file is from an earlier run" : ""));
  }
  if (!output.pattern) return;
  const int last = path.numberOf(path.size() - 1);
  const auto digitsOf = [](int number) { return static_cast<int>(std::to_string(number).size()); };
  const int padding = output.pattern->digits();
  if (padding > 1 && !indices.empty() &&
      digitsOf(path.numberOf(indices.back())) > std::max(padding, digitsOf(path.numberOf(0)))) {
    warn(
        fmt::format("frame numbers outgrow {} digits, so the names do not sort in order; a "
                    "pattern with %0{}d would",
                    padding, digitsOf(last)));
  }
  std::vector<int> leftovers = output.pattern->numbersOnDisk();
  std::erase_if(leftovers, [last](int number) { return number <= last; });
  if (leftovers.empty()) return;
  warnings.push_back(fmt::format(
      "{} left over past the end of the path, from {} on; ffmpeg would append them",
      counted(std::ssize(leftovers), "file"), textOf(output.fileOf(leftovers.front()))));
}

}  // namespace gridcast::internal
