#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "base/core/error.hpp"
#include "base/core/text.hpp"
#include "base/simd/target.hpp"
#include "command.hpp"
#include "console.hpp"

namespace gridcast::internal::cli {
namespace {

void add(CLI::App& app, const Parameter& parameter) {
  using Kind = Parameter::Kind;
  if (parameter.kind == Kind::Flag) {
    app.add_flag_callback(
        parameter.names, [take = parameter.take] { take(""); }, parameter.help);
    return;
  }
  const bool repeats = parameter.kind == Kind::Repeated || parameter.kind == Kind::OneOrMore;
  const auto takeAll = [parameter](const CLI::results_t& values) {
    const Location where{parameter.names.substr(parameter.names.find(',') + 1)};
    for (const std::string& value : values) blame(where, [&] { parameter.take(value); });
    return true;
  };
  CLI::Option* option =
      app.add_option(parameter.names, takeAll, parameter.help)->type_name(parameter.valueName);
  option->multi_option_policy(repeats ? CLI::MultiOptionPolicy::TakeAll
                                      : CLI::MultiOptionPolicy::TakeLast);
  option->required(parameter.kind == Kind::Required || parameter.kind == Kind::OneOrMore);
  if (parameter.kind == Kind::OneOrMore) option->expected(1, -1)->allow_extra_args();
}

void add(CLI::App& app, Command& command, bool isChosen) {
  const Command::About about = command.about();
  CLI::App* subcommand = app.add_subcommand(about.name, about.summary);
  if (!isChosen) return;
  Parameters parameters;
  command.declare(parameters);
  for (const Parameter& parameter : parameters) add(*subcommand, parameter);
}

/// CLI11 would wrap it anew, as if the examples were prose.
std::string footerFor(const Command* command) {
  if (command != nullptr) return "Example:\n  " + command->about().example;
  return "Exit status: 0 success or same, 1 different or failed, 2 anything else.\n\n"
         "Example:\n  gridcast init && gridcast render scenes/room.json -o room.png";
}

Command* chosenCommand(const std::string& word,
                       std::span<const std::unique_ptr<Command>> commands) {
  std::vector<std::string> names;
  for (const auto& command : commands) {
    if (names.emplace_back(command->about().name) == word) return command.get();
  }
  if (word.starts_with('-')) return nullptr;
  const std::vector<std::string_view> known(names.begin(), names.end());
  throw Error(fmt::format("{}; expected {}; see \"gridcast --help\"",
                          word.empty() ? "no command given" : "unknown command " + inQuotes(word),
                          alternatives(known)));
}

Command* parse(std::vector<std::string> words, Command* chosen,
               std::span<const std::unique_ptr<Command>> commands) {
  const auto dashes = std::find(words.begin(), words.end(), "--");
  for (auto word = words.begin(); word != dashes; ++word) {
    // CLI11 would take the next word as the value.
    if (word->starts_with("--") && word->find('=') == word->size() - 1)
      throw Error({*word}, "the value is missing");
  }
  if (chosen != nullptr && chosen->program() != nullptr && dashes != words.end()) {
    if (dashes + 1 == words.end()) throw Error("expected a program to run after \"--\"");
    chosen->program()->assign(dashes + 1, words.end());
    words.erase(dashes, words.end());
  }

  CLI::App app("Renders JSON scenes with a grid raycaster, and compares them with golden images.",
               "gridcast");
  app.require_subcommand(1);
  app.allow_windows_style_options(false);  // A word that begins with a slash is a path.
  app.get_formatter()->column_width(32);
  app.set_version_flag("--version", fmt::format("gridcast {}\nSIMD targets: {}", GRIDCAST_VERSION,
                                                supportedSimdNames()));
  for (const auto& command : commands) add(app, *command, command.get() == chosen);
  try {
    std::reverse(words.begin(), words.end());
    app.parse(words);
  } catch (const CLI::CallForVersion& version) {
    printOut(fmt::format("{}\n", version.what()));
    return nullptr;
  } catch (const CLI::CallForHelp&) {
    printOut(fmt::format("{}\n\n{}\n", trimmed(app.help()), footerFor(chosen)));
    return nullptr;
  } catch (const CLI::ParseError& error) {
    throw Error(fmt::format("{}; see \"gridcast {}--help\"", error.what(),
                            chosen != nullptr ? chosen->about().name + ' ' : ""));
  }
  if (chosen == nullptr) throw Error("the command must come first; see \"gridcast --help\"");
  return chosen;
}

}  // namespace

Command* parseCommandLine(const std::vector<std::string>& words,
                          std::span<const std::unique_ptr<Command>> commands) {
  Command* const chosen = chosenCommand(words.empty() ? "" : words.front(), commands);
  try {
    return parse(words, chosen, commands);
  } catch (const Error&) {
    if (chosen != nullptr) chosen->abandon(words);
    throw;
  }
}

}  // namespace gridcast::internal::cli
