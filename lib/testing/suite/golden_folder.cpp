#include "testing/suite/golden_folder.hpp"

#include <algorithm>

#include "imaging/codec/digest.hpp"
#include "testing/project/suite_list.hpp"
#include "testing/recipe/golden_file.hpp"

namespace gridcast::internal {

void GoldenFolder::listSuite() {
  const std::lock_guard lock(listing_);
  if (!isListed_ &&
      addToSuiteList(layout_.goldens, entryFor(layout_.goldens, layout_.suite), ownership_))
    writtenList_ = layout_.goldens / kSuiteListName;
  isListed_ = true;
}

CaseName GoldenFolder::caseOf(const fs::path& golden) const {
  return CaseName::ofFile(wayDown(backend_.folder(), golden).value());
}

int GoldenFolder::linksTo(const Case& testCase) const {
  constexpr int kMostLinks = 40;
  int links = 0;
  for (const fs::path& way : upwardsFrom(testCase.name.file().parent_path()))
    links += !way.empty() && isLink(layout_.goldens / way) ? 1 : 0;
  for (fs::path file = layout_.goldenOf(testCase.name); isLink(file) && links < kMostLinks; ++links)
    file = file.parent_path() / targetOfLink(file);
  return links;
}

std::set<std::optional<FileIdentity>> GoldenFolder::targetsOfLinks() const {
  std::set<std::optional<FileIdentity>> targets;
  for (const fs::path& file : filesUnder(layout_.goldens, FolderLinks::Skip)) {
    if (isLink(layout_.goldens / file)) targets.insert(identityOf(layout_.goldens / file));
  }
  return targets;
}

std::vector<fs::path> GoldenFolder::strayPictures(std::span<const Case> all,
                                                  const fs::path& results) const {
  if (!isFolder(layout_.goldens)) return {};
  std::set<CaseName> names;
  std::vector<const Case*> broken;
  for (const Case& testCase : all) {
    names.insert(testCase.name);
    if (testCase.broken) broken.push_back(&testCase);
  }
  const auto resultsPart = wayDown(resolved(layout_.goldens), resolved(results));
  std::vector<fs::path> strays = filesUnder(layout_.goldens, FolderLinks::Skip);
  std::erase_if(strays, [&](const fs::path& file) {
    const auto way = wayDown(backend_.folder(), file);
    if (!way || isOfSomeBackend(*way)) return true;
    const CaseName name = caseOf(file);
    return file.extension() != ".png" || names.contains(name) ||
           (!layout_.isOneScene && !layout_.covers(name)) ||
           (resultsPart && wayDown(*resultsPart, file)) ||
           std::any_of(broken.begin(), broken.end(),
                       [&](const Case* scene) { return mayHide(*scene, name); });
  });
  if (strays.empty()) return strays;

  // Through a link, or where letter case is ignored, a golden in use can go by another name.
  std::set<std::optional<FileIdentity>> inUse = targetsOfLinks();
  for (const Case& testCase : all)
    inUse.insert(identityOf(layout_.goldens / backend_.folder() / testCase.name.file(".png")));
  std::erase_if(strays, [&](const fs::path& name) {
    const fs::path file = layout_.goldens / name;
    const auto purpose = purposeOfPng(file);
    return (!isLink(file) && inUse.contains(identityOf(file))) || purpose == Purpose::Result ||
           purpose == Purpose::Difference || ownership_.isInput(file);
  });
  return strays;
}

/// A golden's mark counts from the folder that its run had.
std::optional<Mark> GoldenFolder::markOfOrphan(const fs::path& name) const {
  for (const fs::path& way : {name, wayDown(layout_.goldenPart, name).value_or(name)}) {
    if (ownership_.owns(layout_.goldens / name, goldenMark(CaseName::ofFile(way))))
      return goldenMark(CaseName::ofFile(way));
  }
  return std::nullopt;
}

void GoldenFolder::noteOrphans(std::span<const fs::path> strays, RunResult& result) const {
  for (const fs::path& name : strays) {
    const fs::path file = layout_.goldens / name;
    if (listed_.mayHave(caseOf(name))) continue;
    const bool isOfLibrary = purposeOfPng(file) == Purpose::LibraryImage;
    (isOfLibrary ? result.spared : result.orphans).push_back(name);
    if (markOfOrphan(name) && isUtf8(textOf(name)))
      result.removals.push_back({name, digestOfFile(file)});
  }
}

void GoldenFolder::prune(RunResult& result) const {
  for (const fs::path& name : std::exchange(result.orphans, {})) {
    const auto mark = markOfOrphan(name);
    if (mark) ownership_.removeIfOwned(layout_.goldens / name, *mark);
    (mark ? result.orphans : result.spared).push_back(name);
  }
  const auto linked = targetsOfLinks();
  for (const Removal& removal : result.removals) {
    const fs::path file = layout_.goldens / removal.name;
    if (!removal.equal || (!isLink(file) && linked.contains(identityOf(file)))) continue;
    ownership_.golden(layout_.goldens, removal.name).remove();
    result.orphans.push_back(removal.name);
  }
  std::sort(result.spared.begin(), result.spared.end());
  result.removals.clear();
  result.pruned = !result.orphans.empty();
}

}  // namespace gridcast::internal
