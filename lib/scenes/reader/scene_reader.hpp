#pragma once

#include "scenes/document/document.hpp"
#include "scenes/scene/scene.hpp"
#include "scenes/textures/image_cache.hpp"

namespace gridcast::internal {

/// What the command line changes in a scene, after `extends` and the file.
struct Overrides {
  struct Setting {
    std::string key;
    std::string value;
    std::string option;  ///< For messages.
  };
  std::optional<std::string> variant;  ///< Of the scene's tests. It comes before the settings.
  std::vector<Setting> settings;
  bool fovIsFixed = false;
  std::optional<fs::path> poses;
  bool posesComeLater = false;  ///< They are for a PoseStream, so the scene has no path.
  bool keepsBlockedPath =
      false;  ///< With a warning and `blockedAt`. Such a scene cannot be rendered.

  void applyTo(Document& document) const;
};

enum class CameraNeed { Required, Optional };

/// The one place that validates a scene. `overrides` must have been applied to the document.
Scene readScene(const Document& document, const Overrides& overrides, ImageCache& cache,
                CameraNeed need = CameraNeed::Required);

/// The same. A picture in `pictures` takes the place of its file, and each file that is read is
/// added.
Scene readScene(const Document& document, const Overrides& overrides, ImageCache& cache,
                PictureFiles& pictures, CameraNeed need = CameraNeed::Required);

/// From a file or standard input.
Scene loadScene(const fs::path& file, const Overrides& overrides, Simd simd);

}  // namespace gridcast::internal
