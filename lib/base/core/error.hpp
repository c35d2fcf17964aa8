#pragma once

#include <concepts>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "base/core/path_text.hpp"

namespace gridcast::internal {

/// Where a problem lies. Either part may be empty.
struct Location {
  // Implicit, so that an Error can begin with {file} or {"--option"}.
  // NOLINTBEGIN(google-explicit-constructor)
  Location(std::string name = "", std::string where = "")
      : file(std::move(name)), place(std::move(where)) {}
  Location(const std::same_as<fs::path> auto& path, std::string where = "")
      : Location(textOf(path), std::move(where)) {}
  // NOLINTEND(google-explicit-constructor)

  std::string file;
  std::string place;  ///< A JSON pointer, a line and column, or an option.
};

/// Reads "file: place: cause", like the message of an Error.
inline std::string messageAt(const Location& where, std::string_view cause) {
  const auto prefix = [](const std::string& part) { return part.empty() ? part : part + ": "; };
  return prefix(where.file).append(prefix(where.place)).append(cause);
}

/// Messages about things that are allowed, but probably not what was meant.
using Warnings = std::vector<std::string>;

/// Bad input or failed I/O. `what()` reads "file: place: cause".
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& cause) : std::runtime_error(cause) {}
  Error(const Location& where, std::string_view cause) : Error(messageAt(where, cause)) {}
};

/// Runs `work`, and reports any Error that it throws as lying at `where`.
template <class Work>
decltype(auto) blame(const Location& where, Work&& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw Error(where, error.what());
  }
}

}  // namespace gridcast::internal
