#include "suite/golden_folder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "codec/image_reader.hpp"
#include "recipe/golden_file.hpp"
#include "suite/advice.hpp"
#include "suite/scene_loads.hpp"
#include "system/output_file.hpp"

namespace gridcast::internal {
namespace {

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

GoldenFolder::GoldenFolder(const SuiteOptions& options, const Layout& layout,
                           const SuiteInputs& inputs)
    : options_(options), layout_(layout), inputs_(inputs), rivals_(options, layout) {}

std::optional<Specimen> GoldenFolder::read(const Case& testCase) const {
  const fs::path file = options_.goldenOf(testCase.name);
  if (std::error_code error; fs::symlink_status(file, error).type() == fs::file_type::not_found)
    return std::nullopt;
  return readSpecimen(file, options_.simd);
}

void GoldenFolder::update(const Case& testCase, Pair& pair, CaseResult& result) {
  const fs::path file = options_.goldenOf(testCase.name);
  const Image& image = pair.actual.picture.image;
  result.limits = pair.limits.toString();
  result.message = "new";
  bool hasRightSize = false;
  try {
    if (auto golden = read(testCase)) {
      const Comparison comparison =
          compareSpecimens(*golden, pair.actual, {}, options_.simd).comparison;
      result.pixels = comparison.pixels;
      result.message = comparison.summary();
      hasRightSize = comparison.verdict != Verdict::SizeMismatch;
      if (hasRightSize && options_.prune) noteIfUnmarked(file, image.size());
      if (comparison.verdict == Verdict::Same) return;
    }
  } catch (const Error& error) {
    result.message = fmt::format("replaces a golden that could not be read: {}", error.what());
  }
  refuseToReplace(testCase, hasRightSize);
  writeFile(file, encodeGolden(testCase.name, image,
                               pair.subject->source.recipeOf(pair.subject->shot), options_.simd));
  result.status = Status::Updated;
}

void GoldenFolder::refuseToReplace(const Case& testCase, bool hasRightSize) {
  const fs::path file = options_.goldenOf(testCase.name);
  if (!isOccupied(resolved(file))) return;
  const auto refuse = [&](std::string_view cause) { throw Error({file.string()}, cause); };
  if (inputs_.contains(file)) {
    refuse(
        "this output is also an input of a scene; rename one of them, or keep the goldens in a "
        "folder of their own");
  }
  if (std::error_code error; fs::is_symlink(file, error) && isWithin(options_.golden, file))
    refuse("this is a link to another golden, which would change too; delete the link first");
  const std::lock_guard lock(mutex_);
  if (const auto claim = rivals_.claimTo(testCase.name, testCase.scene);
      claim && claim->isCertain) {
    SuiteOptions meant = options_;
    meant.suite = layout_.suite;
    refuse(
        fmt::format("this seems to be the golden of {}; choose another folder with --golden, or "
                    "replace it all the same with: {}",
                    claim->scene.string(), updateCommand(testCase.name, meant)));
  }
  if (!hasRightSize && !hasMarkOfRole(file, PngMark::Role::Golden) && holdsOtherThings()) {
    refuse(
        "this does not look like a golden, and its folder holds other things too; if it is one, "
        "delete it first");
  }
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
    if (hasMark(options_.golden / name, goldenMark(caseOf(*wayDown(folder, name)))))
      return !isFolder(layout_.suite / folder);
  }
  return false;
}

void GoldenFolder::noteIfUnmarked(const fs::path& golden, Size size) {
  if (hasMarkOfRole(golden, PngMark::Role::Golden)) return;
  Sizes& sizes = isBareGolden(golden, options_.simd) ? bareSizes_ : reencodedSizes_;
  const std::lock_guard lock(mutex_);
  sizes.emplace(size.width, size.height);
}

bool GoldenFolder::looksLikeUnmarkedGolden(const fs::path& file) const {
  try {
    const auto [width, height] = readImageSize(file);
    if (reencodedSizes_.contains({width, height})) return true;
    return (isCalledGolden(options_.golden) || bareSizes_.contains({width, height})) &&
           isBareGolden(file, options_.simd);
  } catch (const Error&) {
    return false;
  }
}

GoldenFolder::Stray GoldenFolder::classify(const fs::path& name) {
  const fs::path file = options_.golden / name;
  const bool hasOwnMark = hasMark(file, goldenMark(caseOf(name)));
  if (!hasOwnMark && (holdsOtherThings() || hasMarkOfRole(file, PngMark::Role::FromLibrary) ||
                      isOfNestedFolder(name)))
    return Stray::Foreign;
  if (const auto claim = rivals_.claimTo(caseOf(name)))
    return claim->isCertain ? Stray::Foreign : Stray::Doubtful;
  const bool isGolden = hasMarkOfRole(file, PngMark::Role::Golden) ||
                        (options_.prune && looksLikeUnmarkedGolden(file));
  return isGolden ? Stray::Golden : Stray::Doubtful;
}

void GoldenFolder::findOrphans(std::span<const Case> all, RunResult& result) {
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

void GoldenFolder::prune(std::span<const Case> all, ImageCache& cache, RunResult& result) const {
  std::vector<SceneLoad> loads = planLoads(all, options_.overrides, cache);
  for (std::size_t i = 0; i < all.size(); ++i) {
    try {
      const SceneLoad load = std::move(loads[i]);
      shotOf(load.get().source->document(), load.get().source->scene(), all[i].frame);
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
