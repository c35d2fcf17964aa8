#pragma once

#include <memory>
#include <optional>

#include "scenes/paths/shot_reader.hpp"

namespace gridcast::internal {

/// Checks that it is a pose, with no key that poses lack. It is a cut if it has `reset`.
Arrival readArrival(const Node& pose);

CameraPath readPoses(const Node& poses, const PathContext& context, Warnings& warnings);

/// From JSON Lines.
CameraPath readPosesFile(const fs::path& file, const PathContext& context, Warnings& warnings);

/// The same, a pose at a time and in bounded memory. The scene must outlive it.
class PoseStream {
 public:
  PoseStream(const fs::path& file, const Scene& scene);
  PoseStream(const PoseStream&) = delete;
  PoseStream& operator=(const PoseStream&) = delete;
  ~PoseStream();

  /// Waits for the next pose, and returns it as a path of one frame.
  std::optional<CameraPath> next();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gridcast::internal
