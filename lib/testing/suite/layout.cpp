#include "testing/suite/layout.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/system/shell.hpp"
#include "testing/project/suite_list.hpp"

namespace gridcast::internal {
namespace {

std::optional<fs::path> nearestNamedScenes(const fs::path& from) {
  for (const fs::path& path : {spelledOut(from), resolved(from)}) {
    for (const fs::path& folder : upwardsInRepository(path)) {
      if (folder.filename() == kDefaultScenes && isFolder(folder)) return folder;
    }
  }
  return std::nullopt;
}

/// The way from `suite` to a file or folder, through whatever links lie in the suite or lead to it.
std::optional<fs::path> partOfSuite(const fs::path& suite, const fs::path& target) {
  if (!isFolder(suite)) return std::nullopt;
  const fs::path typed = spelledOut(target);
  for (const fs::path& path :
       {typed, resolved(typed.parent_path()) / typed.filename(), resolved(typed)}) {
    for (const fs::path& above : upwardsFrom(path)) {
      if (isSameFile(above, suite)) return wayDown(above, path);
    }
  }
  const auto identity = identityOf(target);
  const bool wantsFolder = isFolder(target);
  for (const fs::path& file : filesUnder(suite, FolderLinks::Follow, "_")) {
    for (const fs::path& way : wantsFolder ? upwardsFrom(file.parent_path()) : std::vector{file}) {
      if (identityOf(suite / way) == identity) return way;
    }
  }
  return std::nullopt;
}

/// A folder that holds the golden folder, and the way down from it to that.
struct Enclosure {
  fs::path folder;
  fs::path way;
};

/// Nearest first, from the golden folder itself.
std::vector<Enclosure> enclosuresOf(const fs::path& golden) {
  std::vector<Enclosure> enclosures;
  for (const fs::path& path : {spelledOut(golden), resolved(golden)}) {
    if (!enclosures.empty() && enclosures.front().folder == path) break;
    for (const fs::path& folder : upwardsInRepository(path))
      enclosures.push_back({folder, *wayDown(folder, path)});
  }
  return enclosures;
}

/// As it was typed, if the typed path passes through it.
fs::path shownAs(const Enclosure& outer, const fs::path& golden) {
  if (outer.way.empty()) return golden;
  for (const fs::path& typed : upwardsFrom(golden)) {
    if (!typed.empty() && spelledOut(typed) == outer.folder) return typed;
  }
  return shortened(outer.folder);
}

/// Looks for the innermost listed suite that holds the scenes.
bool placeInListedSuite(const std::optional<fs::path>& namedSuite, Layout& layout) {
  for (const Enclosure& outer : enclosuresOf(layout.goldens)) {
    for (const fs::path& suite : listedSuites(outer.folder)) {
      if (!isFolder(suite / outer.way) || (namedSuite && !isSameFile(*namedSuite, suite))) continue;
      const auto part = partOfSuite(suite, layout.scenes);
      if (!part || !wayDown(outer.way, *part)) continue;
      if (layout.suite.empty() || textOf(*part).size() < textOf(layout.part).size()) {
        layout.suite = suite;
        layout.part = *part;
      }
    }
    if (layout.suite.empty()) continue;
    layout.goldens = shownAs(outer, layout.goldens);
    layout.goldenPart = outer.way;
    layout.basis = Layout::Basis::Listed;
    return true;
  }
  return false;
}

/// As scenes/a is for golden/a.
bool isPartOfListedSuite(const fs::path& suite, const fs::path& golden) {
  for (const Enclosure& outer : enclosuresOf(golden)) {
    for (const fs::path& listed : listedSuites(outer.folder)) {
      if (isSameFile(listed / outer.way, suite)) return true;
    }
  }
  return false;
}

void placeInOtherSuite(const std::optional<fs::path>& namedSuite, Layout& layout) {
  const auto named = namedSuite ? namedSuite : nearestNamedScenes(layout.scenes);
  const fs::path typed = spelledOut(layout.scenes);
  layout.suite = spelledOut(named.value_or(layout.isOneScene ? typed.parent_path() : typed));
  const auto part = partOfSuite(layout.suite, layout.scenes);
  if (!part) {
    throw Error({"--suite"}, fmt::format("{} is not in the folder {}", textOf(layout.scenes),
                                         textOf(shortened(layout.suite))));
  }
  layout.part = *part;
  layout.basis = isPartOfListedSuite(layout.suite, layout.goldens) ? Layout::Basis::Listed
                 : named                                           ? Layout::Basis::Named
                                                                   : Layout::Basis::Assumed;
}

std::vector<fs::path> scenesToRun(const SuitePlaces& places) {
  if (places.scenes) return {*places.scenes};
  const fs::path usual = places.project() / kDefaultScenes;
  if (places.suite)
    return {isFolder(usual) && isWithin(*places.suite, usual) ? usual : *places.suite};
  std::vector<fs::path> listed = listedSuites(places.goldenFolder());
  if (isOccupied(usual) || listed.empty()) return {usual};
  for (fs::path& suite : listed) {
    suite = suite.lexically_proximate(fs::current_path());
    if (!isFolder(suite))
      throw Error({places.goldenFolder() / kSuiteListName, "/scenes"},
                  "there is no folder " + textOf(suite));
  }
  return listed;
}

/// A run from the wrong folder finds no goldens, and an update would make a second set of them.
void warnOfGoldensElsewhere(const SuitePlaces& places, Warnings& warnings) {
  if (!places.scenes || places.golden || isFolder(kDefaultGoldens)) return;
  const auto scenes = nearestNamedScenes(*places.scenes);
  if (!scenes || !isFolder(scenes->parent_path() / kDefaultGoldens)) return;
  const fs::path goldens = fs::proximate(scenes->parent_path() / kDefaultGoldens);
  warnings.push_back(fmt::format(
      "there is no folder golden here, but there is one beside these scenes; to use it, add {}",
      shellCommand({"--golden", fileWord(goldens)})));
}

}  // namespace

bool Layout::covers(const CaseName& name) const {
  return isOneScene ? name.beginsWith(CaseName::ofFile(part)) : name.liesIn(CaseName::ofPath(part));
}

Layout findLayout(const SuitePlaces& places) {
  const std::vector<fs::path> scenes = scenesToRun(places);
  Layout layout{.scenes = scenes.front(),
                .isOneScene = isPlainFile(scenes.front()),
                .moreSuites = {scenes.begin() + 1, scenes.end()},
                .goldens = places.goldenFolder()};
  if (!layout.isOneScene && !isFolder(layout.scenes))
    return layout;  // Listing it gives the message.
  if (!placeInListedSuite(places.suite, layout)) placeInOtherSuite(places.suite, layout);
  layout.suite = shortened(layout.suite);

  // A scene's own paths count from the folder that the suite has it in, not from that of a link.
  const fs::path inSuite = layout.suite / layout.part;
  if (layout.isOneScene &&
      !isSameFile(inSuite.parent_path(), spelledOut(layout.scenes).parent_path()))
    layout.scenes = inSuite;
  warnOfGoldensElsewhere(places, layout.warnings);
  return layout;
}

}  // namespace gridcast::internal
