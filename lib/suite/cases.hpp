#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/scene_reader.hpp"
#include "formats/test_settings.hpp"

namespace gridcast {

/// One picture to render and compare.
struct Case {
  std::string name;  ///< Its golden's path, without ".png".
  std::string stem;  ///< The part of the name that comes from the scene file's.
  fs::path scene;
  std::optional<std::string> variant;
  std::optional<int> frame;
  bool broken = false;  ///< The scene could not be read far enough to tell what its cases are.
};

/// The cases of a folder of scenes, or of one scene file, by name. Two with one name are an Error.
std::vector<Case> findCases(const fs::path& scenes, const Overrides& overrides);

/// The cases of one scene file.
std::vector<Case> casesOf(const fs::path& scene, const std::string& stem,
                          const Overrides& overrides);

struct LoadedCase {
  Document document;
  Scene scene;
  Shot shot;

  [[nodiscard]] CompareLimits limits() const {
    return readTestSettings(document.root()["test"]).limits;
  }
};

LoadedCase loadCase(const Case& testCase, const Overrides& overrides, ImageCache& cache);

/// Validates a scene with each of its variants and test frames. A base, whose name begins with "_",
/// needs no camera.
void checkScene(const fs::path& file, const Overrides& overrides, ImageCache& cache);

}  // namespace gridcast
