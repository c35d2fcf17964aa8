#pragma once

#include "frames/output/output.hpp"
#include "scenes/scene/scene.hpp"

namespace gridcast::internal {

/// A JSON line for each frame, with its pose and pinhole intrinsics. `--poses` replays it.
/// If the path moves many things, a line lists only those that have changed.
class Manifest {
 public:
  /// `frames` is null if none are rendered.
  Manifest(const fs::path& path, const Lens& lens, const Output* frames,
           const Ownership& ownership);

  /// An index that is higher than the one before must be of the same path.
  void add(const CameraPath& path, int index);
  void publish() { file_.publish(); }

  /// Deletes an earlier run's manifest, which is out of date once one of its frames is replaced.
  void removeEarlier() const { file_.removeEarlier(); }

  void finish() { file_.commit(); }

 private:
  OutputFile file_;
  fs::path workingFolder_;
  fs::path folder_;
  const Lens& lens_;
  const Output* frames_;
  Shot shot_;  ///< As the lines so far have left it.
  std::optional<int> lastIndex_;
};

}  // namespace gridcast::internal
