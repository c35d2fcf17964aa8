#include "testing/suite/selection.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "testing/project/filter.hpp"

namespace gridcast::internal {
namespace {

bool matches(const std::string& filter, const Case& testCase) {
  if (matchesFilter(filter, testCase.name)) return true;
  if (!testCase.broken) return false;
  // Its cases are unknown, so a filter that could name one must meet its error.
  const std::string start = filter.substr(0, filter.find_first_of("*?[\\"));
  return mayHide(testCase, CaseName(start)) ||
         (start != filter && testCase.name.bytes().starts_with(start));
}

std::string noMatchFor(const std::string& filter, std::span<const Case> all) {
  std::vector<std::string_view> names(all.size());
  std::transform(all.begin(), all.end(), names.begin(),
                 [](const Case& testCase) -> std::string_view { return testCase.name.bytes(); });
  const auto near = nearName(filter, names);
  return fmt::format("no case matches {}; {} {}", inQuotes(filter),
                     near ? "the nearest name is" : "the first name is",
                     inQuotes(near.value_or(names.front())));
}

}  // namespace

std::vector<Case> filterCases(std::span<const Case> all, std::span<const std::string> filters,
                              Warnings& warnings) {
  std::vector<bool> isWanted(all.size(), filters.empty());
  for (const std::string& filter : filters) {
    bool matchesAny = false;
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (matches(filter, all[i])) isWanted[i] = matchesAny = true;
    }
    if (!matchesAny) warnings.push_back(messageAt({"--filter"}, noMatchFor(filter, all)));
  }
  std::vector<Case> wanted;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (isWanted[i]) wanted.push_back(all[i]);
  }
  if (wanted.empty()) throw Error({"--filter"}, noMatchFor(filters.front(), all));
  return wanted;
}

std::vector<Case> shardOf(std::span<const Case> cases, Shard shard) {
  std::vector<Case> taken;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (shard.takes(i)) taken.push_back(cases[i]);
  }
  return taken;
}

}  // namespace gridcast::internal
