#include "suite/advice.hpp"

#include <fmt/format.h>

#include "core/shell.hpp"

namespace gridcast::internal {
namespace {

SuiteOptions testingOnly(const std::string& caseName, SuiteOptions options) {
  options.filters = {literalFilter(caseName)};
  options.shard = {};
  options.update = options.prune = false;
  return options;
}

}  // namespace

std::string commandFor(const SuiteOptions& options) {
  const SuiteOptions defaults;
  std::vector<std::string> words{"gridcast", "test", fileWord(options.scenes)};
  const auto add = [&](const std::vector<std::string>& more) {
    words.insert(words.end(), more.begin(), more.end());
  };
  const auto addOption = [&](const std::string& name, const std::string& value) {
    add(value.starts_with('-') ? std::vector{name + '=' + value} : std::vector{name, value});
  };
  if (options.suite) addOption("--suite", *options.suite);
  if (options.golden != defaults.golden) addOption("--golden", options.golden);
  if (options.out != defaults.out) addOption("--out", options.out);
  for (const std::string& filter : options.filters) addOption("--filter", filter);
  if (options.shard.count > 1)
    addOption("--shard", fmt::format("{}/{}", options.shard.number, options.shard.count));
  add(options.limits.asFlags());
  for (const auto& [key, value, option] : options.overrides.settings) {
    if (option == "--fov") {
      addOption("--fov", value);
    } else {
      addOption("--set", fmt::format("{}={}", key, value));
    }
  }
  if (options.simd != defaults.simd) addOption("--simd", std::string(nameOf(options.simd)));
  if (options.timeLimit != defaults.timeLimit)
    addOption("--timeout", fmt::format("{}", options.timeLimit.count()));
  if (options.update) add({"--update"});
  if (options.prune) add({"--prune"});
  if (!options.program.empty()) add({"--"});
  add(options.program);
  return shellCommand(words);
}

std::string reproduceCommand(const std::string& caseName, const SuiteOptions& options) {
  return commandFor(testingOnly(caseName, options));
}

std::string updateCommand(const std::string& caseName, const SuiteOptions& options) {
  SuiteOptions updating = testingOnly(caseName, options);
  updating.program.clear();
  updating.update = true;
  return commandFor(updating);
}

}  // namespace gridcast::internal
