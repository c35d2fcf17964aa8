#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scenes/reader/scene_reader.hpp"
#include "scenes/reader/test_settings.hpp"
#include "testing/project/case_name.hpp"

namespace gridcast::internal {

/// One picture to render and compare.
struct Case {
  CaseName name;
  fs::path scene;
  std::optional<std::string> variant;
  std::optional<int> frame;
  bool broken = false;  ///< The scene could not be read far enough to tell what its cases are.
};

/// Whether a file or folder of that name is left out of a suite.
bool isBaseName(const fs::path& name);

/// Whether it is a .json file, and none of those that gridcast keeps beside goldens or results.
bool isSceneFile(const fs::path& file);

/// By name. Two cases with one name are an Error.
void sortCases(std::vector<Case>& cases);
std::string messageOnTwins(const Case& one, const Case& other);

/// The cases of a folder of scenes or of one scene file. `part` is the way to it from the top of
/// its suite.
std::vector<Case> findCases(const fs::path& scenes, const fs::path& part,
                            const Overrides& overrides);

/// The cases of one scene file, whose names all begin with `stem`.
std::vector<Case> casesOf(const fs::path& scene, const CaseName& stem, const Overrides& overrides);

/// Whether a case of that name could be among those that a broken scene or link stands for.
bool mayHide(const Case& broken, const CaseName& name);

/// The files that a scene names in any of its variants, as far as it can be read.
std::vector<fs::path> filesNamedBy(const fs::path& scene, const Overrides& overrides);

/// One entry, which is empty, for a scene without variants.
std::vector<std::optional<std::string>> variantsOf(const Document& file);

/// A scene file as one of its variants sees it, after the command line.
Document documentOf(const Document& file, const std::optional<std::string>& variant,
                    const Overrides& overrides);

/// Blames `test.frames` if there is no such frame.
Shot shotOf(const Document& document, const Scene& scene, std::optional<int> frame);

/// Validates a scene as it stands, and with each of its variants and test frames. A base, whose
/// name begins with "_", needs no camera.
Warnings checkScene(const fs::path& file, const Overrides& overrides, ImageCache& cache);

}  // namespace gridcast::internal
