#pragma once

#include <string>

#include "output/output.hpp"
#include "scene/scene.hpp"
#include "system/output_file.hpp"

namespace gridcast::internal {

/// A JSON line for each frame, with its pose and pinhole intrinsics. `--poses` replays it.
class Manifest {
 public:
  Manifest(const fs::path& path, const Scene& scene, const Output& frames);

  void add(int index);

  /// Deletes the manifest of an earlier run, which is untrue once one of its frames is replaced.
  void withdrawEarlier() const { file_.removeEarlier(); }

  void finish() { file_.commit(); }

 private:
  OutputFile file_;
  fs::path workingFolder_;
  fs::path folder_;
  const Scene& scene_;
  const Output& frames_;
};

}  // namespace gridcast::internal
