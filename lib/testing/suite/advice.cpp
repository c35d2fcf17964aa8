#include "testing/suite/advice.hpp"

#include <fmt/format.h>

#include "base/system/shell.hpp"
#include "testing/project/filter.hpp"

namespace gridcast::internal {
namespace {

/// Less what only selects reports or threads.
std::string commandFor(const SuiteOptions& options) {
  const SuiteOptions defaults;
  std::vector<std::string> words{"gridcast", "test"};
  const auto add = [&](const std::vector<std::string>& more) {
    words.insert(words.end(), more.begin(), more.end());
  };
  const auto addOption = [&](const std::string& name, const std::string& value) {
    add(value.starts_with('-') ? std::vector{name + '=' + value} : std::vector{name, value});
  };
  const auto& [scenes, suite, golden, out] = options.places;
  if (scenes) add({fileWord(*scenes)});
  if (suite) addOption("--suite", textOf(*suite));
  if (golden) addOption("--golden", textOf(*golden));
  if (out) addOption("--out", textOf(*out));
  for (const std::string& filter : options.filters) addOption("--filter", filter);
  if (options.shard.count > 1)
    addOption("--shard", fmt::format("{}/{}", options.shard.number, options.shard.count));
  if (options.backend) addOption("--backend", options.backend.name());
  add(options.limits.asFlags());
  for (const auto& [key, value, option] : options.overrides.settings) {
    if (option == "--fov") {
      addOption("--fov", value);
    } else {
      addOption("--set", fmt::format("{}={}", key, value));
    }
  }
  if (options.simd != defaults.simd) addOption("--simd", std::string(nameOf(options.simd)));
  if (options.other.timeLimit != defaults.other.timeLimit)
    addOption("--timeout", fmt::format("{}", options.other.timeLimit.count()));
  if (options.update) add({"--update"});
  if (options.prune) add({"--prune"});
  if (!options.other.command.empty()) add({"--"});
  add(options.other.command);
  return shellCommand(words);
}

}  // namespace

CaseCommands::CaseCommands(SuiteOptions options) : options_(std::move(options)) {
  options_.places.out =
      options_.places.project() / pathOf(rerunNameFor(options_.places.resultsFolder()));
  options_.shard = {};
  options_.update = options_.prune = false;
}

std::string CaseCommands::toReproduce(const CaseName& caseName) const {
  SuiteOptions options = options_;
  options.filters = {literalFilter(caseName)};
  return commandFor(options);
}

std::string CaseCommands::toUpdate(const CaseName& caseName) const {
  SuiteOptions options = options_;
  options.filters = {literalFilter(caseName)};
  options.other.command.clear();
  options.update = true;
  return commandFor(options);
}

void refusePruningForPart(const SuiteOptions& options, const Layout& layout,
                          std::span<const Case> selected) {
  SuiteOptions wholeSuite = options;
  wholeSuite.places.scenes = layout.suite;
  wholeSuite.places.golden = layout.goldens;
  wholeSuite.filters = {literalFilter(CaseName::ofPath(layout.part)) + "/*"};
  if (!options.filters.empty() && !selected.empty()) {
    // The user's filters would take other cases there, so each case is named.
    wholeSuite.filters = {};
    wholeSuite.shard = {};
    for (const Case& testCase : selected)
      wholeSuite.filters.push_back(literalFilter(testCase.name));
  }
  SuiteOptions ownPart = options;
  ownPart.places.golden = layout.goldens / layout.part;
  const bool hasOwnPart = layout.basis == Layout::Basis::Listed;
  throw Error(
      {"--prune"},
      fmt::format("{} is only a part of the suite in {}, whose goldens are all in {}; {}to prune "
                  "the whole suite's{}: {}",
                  textOf(layout.scenes), textOf(layout.suite), textOf(layout.goldens),
                  hasOwnPart ? "to prune this part's, run: " + commandFor(ownPart) + "  or, " : "",
                  hasOwnPart ? "" : ", run", commandFor(wholeSuite)));
}

}  // namespace gridcast::internal
