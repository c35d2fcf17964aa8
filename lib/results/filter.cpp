#include "results/filter.hpp"

#include <fnmatch.h>

#include "core/text.hpp"

namespace gridcast::internal {

bool matchesFilter(const std::string& filter, const std::string& caseName) {
  const auto matches = [&](const std::string& name) {
    return filter == name || fnmatch(filter.c_str(), name.c_str(), 0) == 0;
  };
  return matches(caseName) || matches(printable(caseName));
}

std::string literalFilter(const std::string& text) {
  std::string glob;
  for (const char letter : printable(text)) {
    if (std::string_view("*?[\\").find(letter) != std::string_view::npos) glob += '\\';
    glob += letter;
  }
  return glob;
}

}  // namespace gridcast::internal
