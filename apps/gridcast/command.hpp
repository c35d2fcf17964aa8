#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace gridcast::internal::cli {

enum class Exit { Success = 0, Different = 1, Trouble = 2 };

/// One option or positional argument. Values are parsed by `take`, because CLI11 would read 010 as
/// eight and let "nan" through a range.
struct Parameter {
  enum class Kind { Flag, Optional, Required, Repeated, OneOrMore };

  std::string names;  ///< "-o,--output", or a bare name for a positional argument.
  std::string valueName;
  std::string help;
  std::function<void(const std::string&)> take;  ///< Throws an Error on a bad value.
  Kind kind = Kind::Optional;
};
using Parameters = std::vector<Parameter>;

/// A subcommand. Its parameters store their values in it.
class Command {
 public:
  struct About {
    std::string name;
    std::string summary;
    std::string example;
  };

  virtual ~Command() = default;
  [[nodiscard]] virtual About about() const = 0;
  virtual void declare(Parameters& parameters) = 0;
  virtual Exit run() = 0;

  /// Called in place of `run` if these words turn out to be bad usage.
  virtual void abandon(std::span<const std::string> /*words*/) {}

  /// Where the words after "--" go, if the command takes a program to run.
  virtual std::vector<std::string>* program() { return nullptr; }
};

std::unique_ptr<Command> renderCommand();
std::unique_ptr<Command> pathCommand();
std::unique_ptr<Command> viewCommand();
std::unique_ptr<Command> testCommand();
std::unique_ptr<Command> reviewCommand();
std::unique_ptr<Command> acceptCommand();
std::unique_ptr<Command> reportCommand();
std::unique_ptr<Command> mergeCommand();
std::unique_ptr<Command> diffCommand();
std::unique_ptr<Command> probeCommand();
std::unique_ptr<Command> mapCommand();
std::unique_ptr<Command> fisheyeCommand();
std::unique_ptr<Command> fitCommand();
std::unique_ptr<Command> checkCommand();
std::unique_ptr<Command> importCommand();
std::unique_ptr<Command> initCommand();

/// Returns the command to run, or null after printing the help or the version. Throws an Error on
/// bad usage.
Command* parseCommandLine(const std::vector<std::string>& words,
                          std::span<const std::unique_ptr<Command>> commands);

}  // namespace gridcast::internal::cli
