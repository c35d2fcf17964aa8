#include "suite/golden_folder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "codec/png_mark.hpp"
#include "suite/advice.hpp"

namespace gridcast::internal {
namespace {

PngMark markOf(const std::string& caseName) { return {PngMark::Role::Golden, caseName}; }
std::string caseOf(fs::path name) { return name.replace_extension(); }

/// Notes and hidden files are no sign that a folder serves some other purpose.
bool belongsAmongGoldens(const fs::path& name) {
  const std::string extension = extensionOf(name);
  return extension == ".png" || extension == ".txt" || extension == ".md" ||
         name.filename().string().starts_with('.') || name.filename() == "Thumbs.db";
}

bool isCalledGolden(const fs::path& folder) {
  const fs::path way = fs::absolute(folder).lexically_normal() / "";
  return way.parent_path().filename() == "golden" ||
         std::count(folder.begin(), folder.end(), "golden") > 0;
}

}  // namespace

void writeGolden(const fs::path& file, const std::string& caseName, const Image& image) {
  writeMarkedPng(file, image, PngEffort::Small, markOf(caseName));
}

GoldenFolder::GoldenFolder(const SuiteOptions& options, const Layout& layout,
                           const SuiteInputs& inputs)
    : options_(options),
      layout_(layout),
      inputs_(inputs),
      rivals_(layout.rivals.begin(), layout.rivals.end()),
      hasUnmarkedGoldens_(isCalledGolden(options.golden)) {}

void GoldenFolder::write(const Case& testCase, const Image& image, bool fits) {
  const fs::path file = options_.goldenOf(testCase.name);
  const auto refuse = [&](std::string_view cause) { throw Error({file.string()}, cause); };
  if (inputs_.contains(file))
    refuse(
        "this output is also an input of a scene; rename one of them, or keep the goldens in a "
        "folder of their own");
  if (std::error_code error;
      fs::is_symlink(file, error) && isWithin(options_.golden, file) && !isBrokenLink(file))
    refuse("this is a link to another golden, which would change too; delete the link first");
  if (isOccupied(resolved(file))) {
    const std::lock_guard lock(mutex_);
    if (const auto owner = rivalSceneOf(testCase.name);
        owner && !isSameFile(*owner, testCase.scene)) {
      SuiteOptions meant = options_;
      meant.suite = layout_.suite;
      refuse(
          fmt::format("this may be the golden of {}; choose another folder with --golden, or "
                      "replace it all the same with: {}",
                      owner->string(), updateCommand(testCase.name, meant)));
    }
    if (!fits && !hasMarkOfRole(file, PngMark::Role::Golden) && holdsOtherThings())
      refuse(
          "this does not look like a golden, and its folder holds other things too; if it is one, "
          "delete it first");
  }
  writeGolden(file, testCase.name, image);
}

void GoldenFolder::noteFitting(const Case& testCase) {
  const std::lock_guard lock(mutex_);
  hasUnmarkedGoldens_ = hasUnmarkedGoldens_ ||
                        !hasMarkOfRole(options_.goldenOf(testCase.name), PngMark::Role::Golden);
}

std::optional<fs::path> GoldenFolder::rivalSceneOf(const std::string& caseName) {
  for (SceneIndex& rival : rivals_) {
    if (auto scene = rival.sceneOf(caseName)) return scene;
  }
  return std::nullopt;
}

std::vector<fs::path> GoldenFolder::listFiles() const {
  if (!isFolder(options_.golden)) return {};
  std::vector<fs::path> names = filesUnder(options_.golden, FolderLinks::Skip);
  if (const auto results = wayDown(resolved(options_.golden), resolved(options_.out)))
    std::erase_if(names, [&](const fs::path& name) { return wayDown(*results, name).has_value(); });
  return names;
}

bool GoldenFolder::holdsOtherThings() {
  if (!holdsOtherThings_) {
    const std::vector<fs::path> names = listFiles();
    holdsOtherThings_ = isWithin(options_.golden, layout_.scenes) ||
                        !std::all_of(names.begin(), names.end(), belongsAmongGoldens);
  }
  return *holdsOtherThings_;
}

/// Such as "other/a.png", when it was written as "a" with `--golden golden/other`.
bool GoldenFolder::isOfNestedFolder(const fs::path& name) const {
  for (fs::path folder = name.parent_path(); !folder.empty(); folder = folder.parent_path()) {
    if (hasMark(options_.golden / name, markOf(caseOf(*wayDown(folder, name)))))
      return !isFolder(layout_.suite / folder);
  }
  return false;
}

GoldenFolder::Stray GoldenFolder::classify(const fs::path& name) {
  const fs::path file = options_.golden / name;
  if (rivalSceneOf(caseOf(name))) return Stray::Foreign;
  if (hasMark(file, markOf(caseOf(name)))) return Stray::Golden;
  if (holdsOtherThings() || hasMarkOfRole(file, PngMark::Role::FromLibrary) ||
      isOfNestedFolder(name))
    return Stray::Foreign;
  return hasUnmarkedGoldens_ || hasMarkOfRole(file, PngMark::Role::Golden) ? Stray::Golden
                                                                           : Stray::Doubtful;
}

void GoldenFolder::findOrphans(std::span<const Case> all, SuiteResult& result) {
  if (layout_.isOneScene) return;  // It says nothing about the goldens of the others.
  std::set<std::string> names;
  std::vector<const Case*> broken;
  for (const Case& testCase : all) {
    names.insert(testCase.name);
    if (testCase.broken) broken.push_back(&testCase);
  }
  std::vector<fs::path> strays = listFiles();
  std::erase_if(strays, [&](const fs::path& file) {
    const std::string name = caseOf(file);
    return file.extension() != ".png" || !layout_.covers(name) || names.contains(name) ||
           std::any_of(broken.begin(), broken.end(),
                       [&](const Case* scene) { return mayHide(*scene, name); });
  });
  if (strays.empty()) return;

  // Where letter case is ignored, or through a link, a golden in use can go by another name.
  Inputs inUse;
  for (const Case& testCase : all) inUse.add(std::array{options_.goldenOf(testCase.name)});
  for (const fs::path& name : strays) {
    const fs::path file = options_.golden / name;
    if (inUse.contains(file) || inputs_.contains(file)) continue;
    const Stray kind = classify(name);
    const bool isOrphan = kind == Stray::Golden || (kind == Stray::Doubtful && !options_.prune);
    std::vector<fs::path>& list = isOrphan ? result.orphans : result.spared;
    list.push_back(name);
  }
}

void GoldenFolder::prune(std::span<const Case> all, ImageCache& cache, SuiteResult& result) const {
  for (const Case& testCase : all) {
    try {
      loadCase(testCase, options_.overrides, cache);
    } catch (const Error& error) {
      result.pruneRefusal =
          fmt::format("nothing was pruned, because a scene failed to load: {}", error.what());
      return;
    }
  }
  for (const fs::path& orphan : result.orphans) removeFile(options_.golden / orphan);
  result.pruned = true;
}

}  // namespace gridcast::internal
