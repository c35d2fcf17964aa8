#include "testing/suite/golden_folder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "imaging/codec/digest.hpp"
#include "testing/project/suite_list.hpp"
#include "testing/recipe/golden_file.hpp"

namespace gridcast::internal {

void GoldenFolder::read(const Case& testCase, Pair& pair) const {
  const fs::path file = layout_.goldenOf(testCase.name);
  if (std::error_code error; fs::symlink_status(file, error).type() != fs::file_type::not_found)
    pair.takeGolden(file, readFile(file, limits::kImageBytes), simd_);
}

void GoldenFolder::update(const Case& testCase, Pair& pair, CaseResult& result) {
  if (const std::lock_guard lock(listing_); !isListed_) {
    if (addToSuiteList(layout_.goldens, entryFor(layout_.goldens, layout_.suite), ownership_))
      writtenList_ = layout_.goldens / kSuiteListName;
    isListed_ = true;
  }
  result.limits = pair.limits.toString();
  result.message = "new";
  try {
    read(testCase, pair);
    if (pair.unreadableGolden) throw Error(pair.unreadableGolden->message);
    if (pair.golden) {
      const Comparison comparison = compareFiles(*pair.golden, pair.actual, {}, simd_).comparison;
      result.pixels = comparison.pixels;
      result.message = comparison.summary();
      if (comparison.verdict == Verdict::Same) return;
    }
  } catch (const Error& error) {
    result.message = fmt::format("replaces a golden that could not be read: {}", error.what());
  }
  ownership_.golden(layout_.goldens, testCase.name.file(".png"))
      .write(encodeGolden(testCase.name, pair.actual.picture.image,
                          pair.subject->source.recipeOf(pair.subject->shot), simd_));
  result.status = Status::Updated;
}

std::string GoldenFolder::refusalFor(const Case& testCase) const {
  try {
    ownership_.golden(layout_.goldens, testCase.name.file(".png"));
    return "";
  } catch (const Error& error) {
    return error.what();
  }
}

int GoldenFolder::linksTo(const Case& testCase) const {
  constexpr int kMostLinks = 40;
  int links = 0;
  for (const fs::path& way : upwardsFrom(testCase.name.file().parent_path()))
    links += !way.empty() && isLink(layout_.goldens / way) ? 1 : 0;
  for (fs::path file = layout_.goldenOf(testCase.name); isLink(file) && links < kMostLinks; ++links)
    file = file.parent_path() / fs::read_symlink(file);
  return links;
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
    const CaseName name = CaseName::ofFile(file);
    return file.extension() != ".png" || names.contains(name) ||
           (!layout_.isOneScene && !layout_.covers(name)) ||
           (resultsPart && wayDown(*resultsPart, file)) ||
           std::any_of(broken.begin(), broken.end(),
                       [&](const Case* scene) { return mayHide(*scene, name); });
  });
  if (strays.empty()) return strays;

  // Through a link, or where letter case is ignored, a golden in use can go by another name.
  std::set<std::optional<FileIdentity>> inUse;
  for (const fs::path& file : filesUnder(layout_.goldens, FolderLinks::Skip)) {
    if (isLink(layout_.goldens / file)) inUse.insert(identityOf(layout_.goldens / file));
  }
  for (const Case& testCase : all) inUse.insert(identityOf(layout_.goldenOf(testCase.name)));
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
    if (listed_.mayHave(CaseName::ofFile(name))) continue;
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
  std::sort(result.spared.begin(), result.spared.end());
  result.removals.clear();
  result.pruned = !result.orphans.empty();
}

}  // namespace gridcast::internal
