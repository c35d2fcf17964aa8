#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "base/core/error.hpp"
#include "base/system/file.hpp"

namespace gridcast::internal {

class ProgramNotFound : public Error {
 public:
  using Error::Error;
};

/// Another program, started without a shell. It and its children are killed if it is abandoned.
class Process {
 public:
  /// Throws if it cannot be started. `command[0]` is looked up on PATH.
  explicit Process(std::vector<std::string> command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// Writes to its standard input. False if it has stopped reading.
  [[nodiscard]] bool write(std::string_view bytes) { return writeAll(input_.get(), bytes); }

  /// Ends its input and waits. Throws, quoting the end of what it printed, unless it exits with 0.
  void finish(std::optional<std::chrono::duration<double>> timeLimit = std::nullopt);

 private:
  [[noreturn]] void fail(const std::string& how) const;
  void killGroup();

  std::string name_;
  Descriptor log_;
  Descriptor input_;
  int id_ = 0;
};

}  // namespace gridcast::internal
