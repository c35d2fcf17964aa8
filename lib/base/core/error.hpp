#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace gridcast::internal {

/// Where a problem lies. Either part may be empty.
struct Location {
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
