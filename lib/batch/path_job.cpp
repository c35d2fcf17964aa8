#include "batch/path_job.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "batch/frame_stamp.hpp"
#include "batch/manifest.hpp"
#include "batch/sink.hpp"
#include "core/error.hpp"
#include "output/frame_encoder.hpp"
#include "system/inputs.hpp"
#include "system/interrupt.hpp"

namespace gridcast::internal {
namespace {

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

/// Two patterns can meet at some numbers only, as %d and %02d do from 10 on.
void refuseMeetingPatterns(const Scene& scene, const PathJob& job) {
  const int last = scene.path->numberOf(scene.path->size() - 1);
  for (const Output& output : job.outputs) {
    for (const Output& other : job.outputs) {
      if (!output.pattern || !other.pattern || &other == &output) continue;
      for (const int number : {0, last}) {
        const auto twin = other.pattern->numberOf(output.fileOf(number));
        if (twin && *twin <= last)
          Inputs().refuseClashes(std::array{output.fileOf(number), other.fileOf(*twin)});
      }
    }
  }
}

void refuseUnsafeOutputs(const Scene& scene, const PathJob& job) {
  const Inputs inputs(scene.inputs);
  std::vector<fs::path> singleFiles;
  if (job.manifest) singleFiles.push_back(*job.manifest);
  for (const Output& output : job.outputs) {
    if (output.pattern) continue;
    if (job.resume)
      throw Error({output.path.string()},
                  "--resume needs a folder or a pattern, not one file for all frames");
    singleFiles.push_back(output.path);
  }
  std::vector<fs::path> files = singleFiles;
  for (const Output& output : job.outputs) {
    if (!output.pattern) continue;
    files.push_back(output.fileOf(0));
    for (const fs::path& file : singleFiles) {
      if (output.pattern->numberOf(file)) files.push_back(file);
    }
    for (const int number : output.pattern->numbersOnDisk()) {
      if (scene.path->indexOf(number)) inputs.refuseToOverwrite(output.fileOf(number));
    }
  }
  inputs.refuseClashes(files);
  refuseMeetingPatterns(scene, job);
}

/// What may mislead whoever reads an output after these frames have been written to it.
void addWarnings(const CameraPath& path, std::span<const int> indices, const Output& output,
                 Warnings& warnings) {
  const auto warn = [&](const std::string& cause) {
    warnings.push_back(messageAt({output.path.string()}, cause));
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
      "{} left over from an earlier, longer run, from {} on; delete them, or ffmpeg will append "
      "them",
      counted(static_cast<std::int64_t>(leftovers.size()), "frame"),
      output.fileOf(leftovers.front()).string()));
}

std::vector<std::unique_ptr<Sink>> openSinks(const PathJob& job, const StreamShape& shape) {
  std::vector<std::unique_ptr<Sink>> sinks;
  for (const Output& output : job.outputs) {
    const bool isEmptyVideo = shape.frames == 0 && output.container == Container::Video;
    if (!isEmptyVideo) sinks.push_back(openSink(output, shape));
  }
  return sinks;
}

/// One frame on its way.
struct Slot {
  std::vector<std::string> contents;
  bool kept = false;
};

}  // namespace

PathProgress renderPath(const Scene& scene, const PathJob& job,
                        const std::function<void(const PathProgress&)>& report) {
  const CameraPath& path = scene.path.value();
  const std::vector<int> indices = selectFrames(path, job);
  refuseUnsafeOutputs(scene, job);

  PathProgress progress{.total = static_cast<int>(indices.size())};
  const auto sinks = openSinks(job, {scene.lens.resolution, progress.total, path.fps()});
  std::optional<Manifest> manifest;
  if (job.manifest) manifest.emplace(*job.manifest, scene, job.outputs.front());
  std::optional<FrameStamp> stamp;
  if (job.outputs.front().pattern) stamp.emplace(scene, job.outputs);

  std::vector<Slot> slots(job.threads.slots());
  std::vector<std::optional<FrameEncoder>> encoders(job.threads.count());
  const auto produce = [&](int item, int slotIndex, int worker) {
    stopIfInterrupted();
    Slot& slot = slots[slotIndex];
    const Shot shot = path.shotOf(indices[item]);
    slot.kept = job.resume && stamp->isCurrent(path.numberOf(indices[item]), shot);
    if (slot.kept) return;
    std::optional<FrameEncoder>& encoder = encoders[worker];
    if (!encoder) encoder.emplace(scene.world, scene.lens, job.simd, Threads(1));
    encoder->aim(shot);
    slot.contents.resize(job.outputs.size());
    for (std::size_t i = 0; i < job.outputs.size(); ++i)
      encoder->encode(job.outputs[i], slot.contents[i]);
    if (stamp) stamp->apply(shot, slot.contents);
  };
  const auto consume = [&](int item, int slotIndex) {
    const Slot& slot = slots[slotIndex];
    // The colour goes last: whoever sees a frame can count on its other files.
    for (std::size_t i = sinks.size(); !slot.kept && i-- > 0;) {
      sinks[i]->write(path.numberOf(indices[item]), slot.contents[i]);
    }
    if (manifest && stamp && !slot.kept && progress.rendered == 0) manifest->withdrawEarlier();
    if (manifest) manifest->add(indices[item]);
    int& count = slot.kept ? progress.kept : progress.rendered;
    ++count;
    report(progress);
  };
  job.threads.stream(progress.total, produce, consume);

  for (const auto& sink : sinks) sink->finish();
  if (manifest) manifest->finish();
  for (const Output& output : job.outputs) addWarnings(path, indices, output, progress.warnings);
  return progress;
}

}  // namespace gridcast::internal
