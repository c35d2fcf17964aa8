#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace gridcast {

/// Where a problem lies. Either part may be empty.
struct Location {
  std::string file;
  std::string place;  ///< A JSON pointer, a line and column, or an option.
};

/// Bad input or failed I/O. `what()` reads "file: place: cause".
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& cause) : std::runtime_error(cause) {}
  Error(const Location& where, std::string_view cause)
      : std::runtime_error(prefix(where.file) + prefix(where.place) + std::string(cause)) {}

 private:
  static std::string prefix(const std::string& part) { return part.empty() ? part : part + ": "; }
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

}  // namespace gridcast
