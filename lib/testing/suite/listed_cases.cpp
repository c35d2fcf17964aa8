#include "testing/suite/listed_cases.hpp"

#include <algorithm>
#include <set>

#include "testing/project/project.hpp"
#include "testing/project/suite_list.hpp"

namespace gridcast::internal {
namespace {

/// By their stems in lower case.
std::multimap<CaseName, fs::path> scenesIn(const fs::path& folder) {
  std::multimap<CaseName, fs::path> scenes;
  std::error_code error;
  for (const fs::path& name : namesIn(folder, error)) {
    if (isSceneFile(folder / name)) scenes.emplace(CaseName::ofFile(name).folded(), name);
  }
  if (error && isFolder(folder))
    throw Error({shortened(folder)}, "cannot list the folder: " + error.message());
  return scenes;
}

bool isOutOfSight(const fs::path& suite, const fs::path& name) {
  const std::vector<fs::path> folders = upwardsFrom(name.parent_path());
  return !isFolder(suite) || std::any_of(folders.begin(), folders.end(), [&](const fs::path& way) {
    return isBrokenLink(suite / way);
  });
}

}  // namespace

ListedCases::ListedCases(const fs::path& goldens, fs::path suite)
    : suite_(std::move(suite)), spellings_{spelledOut(goldens)} {
  if (resolved(goldens) != spellings_.front()) spellings_.push_back(resolved(goldens));
  for (const fs::path& folder : spellings_) listingsAbove(folder);
}

const std::vector<ListedCases::Listing>& ListedCases::listingsAbove(const fs::path& folder) {
  if (const auto known = listings_.find(folder); known != listings_.end()) return known->second;
  std::vector<Listing> listings;
  const bool isTop = !folder.has_relative_path() || isOccupied(folder / ".git");
  const auto holds = [&](const fs::path& goldens) {
    return wayDown(goldens, folder.parent_path());
  };
  if (!isTop || std::any_of(spellings_.begin(), spellings_.end(), holds))
    listings = listingsAbove(folder.parent_path());
  if (std::count(spellings_.begin(), spellings_.end(), folder) > 0 || isGoldenFolder(folder)) {
    for (const fs::path& suite : suitesWithGoldensIn(folder)) {
      const auto leadsToRun = [&](const fs::path& goldens) {
        const auto way = wayDown(folder, goldens);
        return way && isSameFile(suite / *way, suite_);
      };
      listings.push_back(
          {suite, folder, std::any_of(spellings_.begin(), spellings_.end(), leadsToRun)});
    }
  }
  return listings_[folder] = std::move(listings);
}

/// By their names in lower case. Broken ones have the empty name.
const std::multimap<CaseName, Case>& ListedCases::casesOfScene(const fs::path& suite,
                                                               const fs::path& way) {
  const auto [cases, isNew] = casesByName_.try_emplace({suite, way});
  if (!isNew) return cases->second;
  for (Case& one : casesOf(shortened(suite / way), CaseName::ofFile(way), {}))
    cases->second.emplace(one.broken ? CaseName() : one.name.folded(), std::move(one));
  return cases->second;
}

/// Those of that name in any letter case, and broken scenes that may have one.
std::vector<const Case*> ListedCases::casesNamed(const fs::path& suite, const fs::path& name) {
  std::vector<const Case*> found;
  if (std::any_of(name.begin(), name.end(), isBaseName)) return found;
  const fs::path folder = suite / name.parent_path();
  const auto [scenes, isNewFolder] = scenesByStem_.try_emplace(folder);
  if (isNewFolder) scenes->second = scenesIn(folder);
  // What follows a dot may be the name of a variant or a frame.
  for (fs::path stem = name.filename();; stem.replace_extension()) {
    for (auto [scene, end] = scenes->second.equal_range(CaseName::ofPath(stem).folded());
         scene != end; ++scene) {
      const auto& cases = casesOfScene(suite, name.parent_path() / scene->second);
      for (auto [one, last] = cases.equal_range(CaseName::ofPath(name).folded()); one != last;
           ++one)
        found.push_back(&one->second);
      for (auto [one, last] = cases.equal_range({}); one != last; ++one) {
        if (mayHide(one->second, CaseName::ofPath(name))) found.push_back(&one->second);
      }
    }
    if (!stem.has_extension()) return found;
  }
}

const Case* ListedCases::twinOf(const Case& testCase) {
  for (const fs::path& goldens : spellings_) {
    const fs::path golden = goldens / testCase.name.file();
    for (const Listing& listing : listingsAbove(golden.parent_path())) {
      if (listing.isOfRun) continue;
      for (const Case* other : casesNamed(listing.suite, *wayDown(listing.goldens, golden))) {
        if (!other->broken && !isSameFile(other->scene, testCase.scene)) return other;
      }
    }
  }
  return nullptr;
}

bool ListedCases::mayHave(const CaseName& caseName) {
  const auto isIn = [&](const fs::path& suite, const fs::path& name) {
    const std::vector<const Case*> cases = casesNamed(suite, name);
    return isOutOfSight(suite, name) ||
           std::any_of(cases.begin(), cases.end(),
                       [&](const Case* one) { return one->broken || one->name.file() == name; });
  };
  for (const fs::path& goldens : spellings_) {
    const fs::path golden = goldens / caseName.file();
    for (const Listing& listing : listingsAbove(golden.parent_path())) {
      if (isIn(listing.suite, *wayDown(listing.goldens, golden))) return true;
    }
  }
  // The run's own cases come after its options, which may leave some out.
  return !suite_.empty() && isIn(spelledOut(suite_), caseName.file());
}

std::vector<fs::path> ListedCases::suites() const {
  std::set<fs::path> suites;
  for (const auto& entry : listings_) {
    for (const Listing& listing : entry.second) suites.insert(listing.suite);
  }
  return {suites.begin(), suites.end()};
}

}  // namespace gridcast::internal
