#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/core/error.hpp"
#include "base/system/file.hpp"

namespace gridcast::internal {
namespace native {
class Child;
struct Launch;
}  // namespace native

class ProgramNotFound : public Error {
 public:
  using Error::Error;
};

/// Another program, started without a shell. It and its children are killed if it is abandoned.
class Process {
 public:
  /// Throws if it cannot be started. `command[0]` is looked up on PATH.
  explicit Process(std::vector<std::string> command);

  /// With files for its standard input and output, and more "NAME=VALUE" in its environment.
  Process(std::vector<std::string> command, const Descriptor& input, const Descriptor& output,
          const std::vector<std::string>& variables);

  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// Writes to its standard input. False if it has stopped reading.
  [[nodiscard]] bool write(std::string_view bytes);

  /// Ends its input and waits. Throws, quoting the end of what it printed, unless it exits with 0.
  void finish(std::optional<std::chrono::duration<double>> timeLimit = std::nullopt);

 private:
  [[noreturn]] void fail(const std::string& how) const;
  void start(const native::Launch& launch);

  std::string name_;
  Descriptor log_;
  Descriptor input_;
  std::unique_ptr<native::Child> child_;
};

/// Runs a program to its end as a Process does, and returns its standard output.
std::string outputOf(std::vector<std::string> command, std::string_view input,
                     const std::vector<std::string>& variables);

/// Asks the program in BROWSER, or else the desktop, to show an address, and does not wait for it.
/// Without either, it does nothing. Throws an Error if the program cannot be started.
void openInBrowser(const std::string& address);

}  // namespace gridcast::internal
