#include "testing/results/filter.hpp"

#include "base/core/text.hpp"
#include "base/system/paths.hpp"

namespace gridcast::internal {

bool matchesFilter(const std::string& filter, const std::string& caseName) {
  const auto matches = [&](const std::string& name) {
    return filter == name || matchesGlob(filter, name);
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
