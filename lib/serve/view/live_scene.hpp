#pragma once

#include <memory>

#include "base/system/file_watch.hpp"
#include "scenes/reader/scene_reader.hpp"

namespace gridcast::internal {

/// All that a scene is read from.
struct SceneSource {
  fs::path file;
  Overrides overrides;
};

/// What the page has switched. The rest stays as the scene and the command line have it.
struct LensSwitches {
  std::optional<Fisheye> fisheye;
  std::optional<Projection> projection;
  std::optional<Filter> filter;
  std::optional<double> fov;
  std::optional<int> rays;

  friend bool operator==(const LensSwitches&, const LensSwitches&) = default;
};

/// A scene that follows its files. While they are broken, it stays as it last was.
class LiveScene {
 public:
  /// Throws an Error if the scene is broken from the start.
  LiveScene(SceneSource source, Simd simd);

  /// A number that changes whenever one of the files has.
  int edition();

  /// Reads the scene again if the files or the switches have changed.
  void update(const LensSwitches& switches);

  [[nodiscard]] const std::shared_ptr<const Scene>& scene() const { return scene_; }

  /// The edition that the last update went by.
  [[nodiscard]] int editionRead() const { return editionRead_; }

  /// Why the last update left the scene as it was; empty if it did not.
  [[nodiscard]] const std::string& problem() const { return problem_; }

  /// With the switches of the last update, as options that `render` would read in the same way.
  [[nodiscard]] SceneSource source() const;

 private:
  void load();

  SceneSource source_;
  LensSwitches switches_;
  ImageCache cache_;
  FileWatch watch_;
  int edition_ = 0;
  int editionRead_ = 0;
  std::shared_ptr<const Scene> scene_;
  std::string problem_;
};

}  // namespace gridcast::internal
