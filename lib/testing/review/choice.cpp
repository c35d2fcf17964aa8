#include "testing/review/choice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/system/shell.hpp"
#include "testing/project/filter.hpp"
#include "testing/results/groups.hpp"
#include "testing/results/seen.hpp"

namespace gridcast::internal {
namespace {

/// A case or an orphan.
struct Item {
  CaseName name;
  CaseName stem;  ///< An orphan also goes by the name that its case had, unless one has it now.
  CaseResult* testCase = nullptr;
  Removal* removal = nullptr;
  bool isChosen = false;
};

std::vector<Item> itemsOf(RunResult& result) {
  std::vector<Item> items;
  std::set<CaseName> caseNames;
  for (CaseResult& testCase : result.cases) {
    items.push_back({testCase.name, testCase.name, &testCase});
    caseNames.insert(testCase.name);
  }
  std::map<fs::path, Removal*> orphans;
  for (const fs::path& name : result.pruned ? std::vector<fs::path>{} : result.orphans)
    orphans[name];
  for (Removal& removal : result.removals) orphans[removal.name] = &removal;
  for (const auto& [name, removal] : orphans) {
    const CaseName stem = CaseName::ofFile(name);
    items.push_back({.name = CaseName::ofPath(name),
                     .stem = caseNames.contains(stem) ? CaseName::ofPath(name) : stem,
                     .removal = removal});
  }
  return items;
}

/// A filter that takes nothing is an Error, and so is one that could be meant in two ways.
std::vector<Item*> itemsMatching(std::vector<Item>& items, const std::string& filter,
                                 const std::string& option, const fs::path& folder) {
  std::vector<Item*> matches;
  for (Item& item : items) {
    if (matchesFilter(filter, item.name) || matchesFilter(filter, item.stem))
      matches.push_back(&item);
  }
  if (matches.empty())
    throw Error({option},
                fmt::format("no case in {} matches {}", textOf(folder), inQuotes(filter)));
  const auto isNamed = [&](const Item* item) {
    return item->name.bytes() == filter || item->stem.bytes() == filter;
  };
  const auto other = std::find_if_not(matches.begin(), matches.end(), isNamed);
  if (other != matches.end() && std::any_of(matches.begin(), matches.end(), isNamed)) {
    throw Error({option}, fmt::format("{} is the name of a case, and also a pattern that takes "
                                      "{}; for the first alone, write {}",
                                      inQuotes(filter), inQuotes((*other)->name.text()),
                                      shellCommand({literalFilter(CaseName(filter))})));
  }
  return matches;
}

void chooseGroups(std::vector<Item>& items, const Choice& choice, const fs::path& folder) {
  std::set<std::string> found;
  for (Item& item : items) {
    if (item.testCase == nullptr || !item.testCase->acceptance) continue;
    const std::string id = groupOf(*item.testCase).id;
    found.insert(id);
    item.isChosen |= std::count(choice.groups.begin(), choice.groups.end(), id) > 0;
  }
  for (const std::string& id : choice.groups) {
    if (found.contains(id)) continue;
    throw Error({"--group"},
                fmt::format("{} has no group {}, perhaps because a later run has replaced the "
                            "results; summary.md there lists the groups",
                            textOf(folder), inQuotes(id)));
  }
}

Chosen sortOut(const std::vector<Item>& items, const Choice& choice) {
  Chosen chosen;
  for (const auto& [name, stem, testCase, removal, isChosen] : items) {
    if (!isChosen) continue;
    if (testCase != nullptr) {
      if (isFailure(testCase->status) || testCase->acceptance) chosen.cases.push_back(testCase);
      if (testCase->status == Status::Pass) chosen.passed.insert(testCase);
    } else if (removal != nullptr && choice.prunes) {
      chosen.removals.push_back(removal);
    } else if (removal == nullptr || !removal->isDone) {
      chosen.keptOrphans.push_back(name.file());
    }
  }
  return chosen;
}

std::string seenOf(const Chosen& chosen, const RunResult& result) {
  Seen seen(result.golden);
  for (const CaseResult* testCase : chosen.cases) seen.add(*testCase);
  for (const Removal* removal : chosen.removals) seen.add(*removal);
  return seen.text();
}

/// A command that was printed after an earlier `accept` leaves out what that one took.
Chosen asSeen(Chosen chosen, const std::string& seen, const RunResult& result,
              const fs::path& folder) {
  if (seenOf(chosen, result) == seen) return chosen;
  std::erase_if(chosen.cases, [](const CaseResult* one) { return one->status == Status::Updated; });
  std::erase_if(chosen.removals, [](const Removal* one) { return one->isDone; });
  if (seenOf(chosen, result) == seen) return chosen;
  throw Error({"--seen"},
              fmt::format("nothing was accepted, because this choice from {} has other pictures "
                          "than were seen; look at the report there, and copy a new command",
                          textOf(folder)));
}

}  // namespace

Chosen choose(RunResult& result, const Choice& choice, const fs::path& folder) {
  std::vector<Item> items = itemsOf(result);
  for (Item& item : items)
    item.isChosen =
        choice.all || (item.testCase == nullptr && choice.prunes && choice.filters.empty());
  chooseGroups(items, choice, folder);
  for (const std::string& filter : choice.filters) {
    for (Item* item : itemsMatching(items, filter, "--filter", folder)) item->isChosen = true;
  }
  for (const std::string& filter : choice.exceptions) {
    for (Item* item : itemsMatching(items, filter, "--except", folder)) item->isChosen = false;
  }

  Chosen chosen = sortOut(items, choice);
  return choice.seen ? asSeen(std::move(chosen), *choice.seen, result, folder) : chosen;
}

}  // namespace gridcast::internal
