#include "frames/batch/path_job.hpp"

#include "base/system/interrupt.hpp"
#include "frames/batch/frame_stamp.hpp"
#include "frames/batch/job_checks.hpp"
#include "frames/batch/manifest.hpp"
#include "frames/batch/sink.hpp"
#include "frames/output/frame_encoder.hpp"
#include "scenes/paths/pose_reader.hpp"

namespace gridcast::internal {
namespace {

/// A frame between being encoded and being written.
struct FrameSlot {
  std::vector<std::string> contents;
  bool kept = false;
};

/// The open outputs of a job. Any thread may fill a slot; one at a time writes them, in order.
class JobFiles {
 public:
  JobFiles(const Scene& scene, const PathJob& job, const StreamShape& shape,
           const Ownership& ownership)
      : scene_(scene), job_(job), ownership_(ownership) {
    for (const Output& output : job.outputs) {
      const bool isEmptyVideo = shape.frames == 0 && output.container == Container::Video;
      if (!isEmptyVideo) sinks_.push_back(openSink(output, shape, ownership));
    }
    if (job.manifest)
      manifest_.emplace(*job.manifest, scene.lens,
                        job.outputs.empty() ? nullptr : job.outputs.data(), ownership);
    if (!job.outputs.empty() && job.outputs.front().pattern) stamp_.emplace(scene, job.outputs);
  }

  /// `encoder` is made, for so many threads, at its first use.
  void fill(FrameSlot& slot, const CameraPath& path, int index,
            std::optional<FrameEncoder>& encoder, Threads threads) const {
    stopIfInterrupted();
    if (job_.outputs.empty()) return;
    const Shot shot = path.shotOf(index);
    slot.kept = job_.resume && stamp_ && stamp_->isCurrent(path.numberOf(index), shot);
    if (slot.kept) return;
    if (!encoder) encoder.emplace(scene_.world, scene_.lens, job_.simd, threads);
    encoder->aim(shot);
    slot.contents.resize(job_.outputs.size());
    for (std::size_t i = 0; i < job_.outputs.size(); ++i)
      encoder->encode(job_.outputs[i], slot.contents[i]);
    if (stamp_) stamp_->apply(shot, slot.contents);
  }

  void write(const FrameSlot& slot, const CameraPath& path, int index, PathProgress& progress) {
    // The colour goes last: once a frame exists, so do its other files.
    for (std::size_t i = sinks_.size(); !slot.kept && i-- > 0;)
      sinks_[i]->write(path.numberOf(index), slot.contents[i]);
    if (manifest_ && stamp_ && !slot.kept && progress.rendered == 0) manifest_->removeEarlier();
    if (manifest_) manifest_->add(path, index);
    int& count = slot.kept ? progress.kept : progress.rendered;
    ++count;
  }

  void publish() {
    for (const auto& sink : sinks_) sink->publish();
    if (manifest_) manifest_->publish();
  }

  void finish() {
    for (const auto& sink : sinks_) sink->finish();
    if (manifest_) manifest_->finish();
  }

  /// Only a path with every number from 0 to `last` is whole. Poses with other numbers are a part
  /// of some longer path, as the manifest of a shard is.
  void removeFramesAfter(int last, PathProgress& progress) const {
    if (progress.rendered + progress.kept != last + 1) return;
    for (const Output& output : job_.outputs)
      progress.removed += removeFramesPast(last, output, ownership_);
  }

 private:
  const Scene& scene_;
  const PathJob& job_;
  const Ownership& ownership_;
  std::vector<std::unique_ptr<Sink>> sinks_;
  std::optional<Manifest> manifest_;
  std::optional<FrameStamp> stamp_;
};

}  // namespace

PathProgress renderPath(const Scene& scene, const PathJob& job,
                        const std::function<void(const PathProgress&)>& report) {
  const CameraPath& path = scene.path.value();
  const std::vector<int> indices = selectFrames(path, job);
  const Ownership ownership(scene.inputs);
  refuseUnsafeOutputs(scene, job, indices, ownership);

  PathProgress progress{.total = static_cast<int>(indices.size())};
  JobFiles files(scene, job, {scene.lens.resolution, progress.total, path.fps()}, ownership);
  const Threads threads = job.outputs.empty() ? Threads(1) : job.threads;
  std::vector<FrameSlot> slots(threads.slots());
  std::vector<std::optional<FrameEncoder>> encoders(threads.count());
  threads.stream(
      progress.total,
      [&](int item, int slot, int worker) {
        files.fill(slots[slot], path, indices[item], encoders[worker], Threads(1));
      },
      [&](int item, int slot) {
        files.write(slots[slot], path, indices[item], progress);
        report(progress);
      });
  files.finish();
  files.removeFramesAfter(path.numberOf(path.size() - 1), progress);
  for (const Output& output : job.outputs) warnOfOutput(path, indices, output, progress.warnings);
  return progress;
}

PathProgress streamPath(const Scene& scene, const fs::path& poses, const PathJob& job) {
  for (const Output& output : job.outputs) {
    if (output.container == Container::Stack) {
      throw Error(
          {textOf(output.path)},
          "one .npy for all frames must know their number first, so --stream cannot write it");
    }
  }
  const Ownership ownership(scene.inputs);
  refuseUnsafeOutputs(scene, job, {}, ownership);
  finishDespiteInterrupts();
  PoseStream stream(poses, scene);
  JobFiles files(scene, job, {scene.lens.resolution, std::nullopt, scene.pathStart.fps}, ownership);
  PathProgress progress;
  FrameSlot slot;
  std::optional<FrameEncoder> encoder;
  const auto nextFrame = [&]() -> std::optional<CameraPath> {
    try {
      stopIfInterrupted();
      std::optional<CameraPath> frame = stream.next();
      if (frame) files.fill(slot, *frame, 0, encoder, job.threads);
      return frame;
    } catch (const Error&) {
      // The poses may never come again, so a video keeps the frames that it has.
      if (progress.rendered > 0) files.finish();
      throw;
    }
  };
  std::optional<CameraPath> last;
  while (std::optional<CameraPath> frame = nextFrame()) {
    files.write(slot, *frame, 0, progress);
    files.publish();
    last = std::move(frame);
  }
  if (!last) throw Error({inputName(poses)}, "found no poses; expected at least one");
  files.finish();
  files.removeFramesAfter(last->numberOf(0), progress);
  for (const Output& output : job.outputs)
    warnOfOutput(*last, std::array{0}, output, progress.warnings);
  return progress;
}

}  // namespace gridcast::internal
