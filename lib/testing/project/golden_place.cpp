#include "testing/project/golden_place.hpp"

#include <algorithm>

#include "base/core/error.hpp"
#include "base/core/text.hpp"
#include "base/system/machine.hpp"

namespace gridcast::internal {

Backend::Backend(std::string name) : name_(std::move(name)) {
  constexpr std::size_t kLongest = 100;
  const bool isPlain = lowerCase(name_).find_first_not_of(
                           "abcdefghijklmnopqrstuvwxyz0123456789._+-") == std::string::npos;
  if (isPlain && name_.size() <= kLongest && !name_.ends_with('.')) return;
  throw Error(
      "found " + inQuotes(name_) +
      "; the name of a back end has up to 100 letters, digits and . _ + -, and no dot at its end");
}

Backend Backend::fromEnvironment() {
  return blame({"GRIDCAST_BACKEND"}, [] { return Backend(environmentValue("GRIDCAST_BACKEND")); });
}

bool isOfSomeBackend(const fs::path& file) {
  const fs::path folder = file.parent_path();
  return std::any_of(folder.begin(), folder.end(),
                     [](const fs::path& part) { return textOf(part).starts_with('@'); });
}

}  // namespace gridcast::internal
