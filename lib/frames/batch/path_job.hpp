#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "base/core/error.hpp"
#include "base/core/shard.hpp"
#include "base/simd/target.hpp"
#include "base/system/threads.hpp"
#include "frames/output/output.hpp"
#include "scenes/scene/scene.hpp"

namespace gridcast::internal {

/// Both ends included. An absent end is that of the path.
struct FrameRange {
  std::optional<int> first;
  std::optional<int> last;
};

struct PathJob {
  std::vector<Output>
      outputs;  ///< The colour first. There are none if only the manifest is wanted.
  std::optional<fs::path> manifest;
  FrameRange range;
  Shard shard;
  bool resume = false;
  Simd simd = bestSimd();
  Threads threads;
};

struct PathProgress {
  int total = 0;
  int rendered = 0;
  int kept = 0;
  int removed = 0;    ///< Frames of an earlier, longer run.
  Warnings warnings;  ///< Known at the end.
};

/// Renders and encodes frames in parallel and writes them in order, holding only a few at a time.
/// `report` is called after each, on one thread at a time. The scene must have a path.
PathProgress renderPath(const Scene& scene, const PathJob& job,
                        const std::function<void(const PathProgress&)>& report);

/// Writes each frame as soon as its line of `poses` arrives. It ignores the range and the shard.
PathProgress streamPath(const Scene& scene, const fs::path& poses, const PathJob& job);

}  // namespace gridcast::internal
