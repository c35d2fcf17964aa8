#include "suite/suite.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <mutex>

#include "suite/case_runner.hpp"
#include "suite/orphans.hpp"
#include "system/interrupt.hpp"

namespace gridcast {
namespace {

bool matches(const std::string& filter, const Case& testCase) {
  // The cases of a broken scene are unknown, so a filter that could name one must meet its error.
  return filter == testCase.name || fnmatch(filter.c_str(), testCase.name.c_str(), 0) == 0 ||
         (testCase.broken && filter.starts_with(testCase.name + '.'));
}

std::vector<Case> selectCases(const std::vector<Case>& all, const SuiteOptions& options) {
  if (all.empty())
    throw Error({options.scenes.string()},
                "found no scenes; expected .json files whose names do not begin with \"_\"");
  std::vector<Case> selected;
  std::size_t matched = 0;
  for (const Case& testCase : all) {
    const auto accepts = [&](const std::string& filter) { return matches(filter, testCase); };
    if (!options.filters.empty() &&
        std::none_of(options.filters.begin(), options.filters.end(), accepts))
      continue;
    if (options.shard.takes(matched++)) selected.push_back(testCase);
  }
  if (matched > 0) return selected;
  std::vector<std::string_view> names;
  names.reserve(all.size());
  for (const Case& testCase : all) names.push_back(testCase.name);
  throw Error({"--filter"}, fmt::format("no case matches {}; the nearest name is {}",
                                        inQuotes(options.filters.front()),
                                        inQuotes(nearestName(options.filters.front(), names))));
}

}  // namespace

SuiteResult runSuite(const SuiteOptions& options,
                     const std::function<void(const CaseResult&)>& report) {
  if (std::error_code error; fs::relative(options.out, options.golden, error) == ".") {
    throw Error({"--out"}, "the results need a folder other than that of the goldens");
  }
  const std::vector<Case> all = findCases(options.scenes, options.overrides);
  const std::vector<Case> selected = selectCases(all, options);
  ResultsFolder folder(options.out, all, selected);
  ImageCache cache;

  std::vector<std::optional<CaseResult>> finished(selected.size());
  SuiteResult result;
  std::mutex mutex;
  options.threads.forEach(static_cast<int>(selected.size()), [&](int index, int /*worker*/) {
    CaseResult outcome = runCase(selected[index], options, folder, cache);
    stopIfInterrupted();
    const std::lock_guard lock(mutex);
    finished[index] = std::move(outcome);
    for (std::size_t next = result.cases.size(); next < finished.size() && finished[next]; ++next) {
      report(result.cases.emplace_back(std::move(*finished[next])));
    }
  });
  folder.record(result.cases);

  result.orphans = findOrphans(options, all);
  if (options.prune && !result.orphans.empty()) pruneOrphans(options, all, cache, result);
  return result;
}

}  // namespace gridcast
