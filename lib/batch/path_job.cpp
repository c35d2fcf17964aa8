#include "batch/path_job.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "batch/frame_encoder.hpp"
#include "batch/frame_stamp.hpp"
#include "batch/manifest.hpp"
#include "batch/sink.hpp"
#include "core/error.hpp"
#include "system/interrupt.hpp"

namespace gridcast {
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

void refuseUnsafeOutputs(const Scene& scene, const PathJob& job) {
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
      if (scene.path->indexOf(number)) refuseToOverwrite(output.fileOf(number), scene.inputs);
    }
  }
  refuseClashes(files, scene.inputs);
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
  std::vector<std::unique_ptr<Sink>> sinks;
  for (const Output& output : job.outputs) {
    if (indices.empty() && output.container == Container::Video)
      continue;  // There is no empty video.
    sinks.push_back(openSink(output, {scene.lens.resolution, progress.total, path.fps()}));
  }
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
    if (manifest) manifest->add(indices[item]);
    ++(slot.kept ? progress.kept : progress.rendered);
    report(progress);
  };
  job.threads.stream(progress.total, produce, consume);

  for (const auto& sink : sinks) sink->finish();
  if (manifest) manifest->finish();
  return progress;
}

std::vector<fs::path> leftoverFrames(const CameraPath& path, const Output& output) {
  std::vector<fs::path> files;
  if (!output.pattern) return files;
  for (const int number : output.pattern->numbersOnDisk()) {
    if (number > path.numberOf(path.size() - 1)) files.push_back(output.fileOf(number));
  }
  return files;
}

}  // namespace gridcast
