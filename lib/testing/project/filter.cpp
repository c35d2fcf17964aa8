#include "testing/project/filter.hpp"

#include "base/core/text.hpp"
#include "base/system/paths.hpp"

namespace gridcast::internal {

bool matchesFilter(const std::string& filter, const CaseName& caseName) {
  const auto matches = [&](const std::string& name) {
    return filter == name || matchesGlob(filter, name);
  };
  return matches(caseName.bytes()) || matches(printable(caseName.bytes()));
}

std::string literalFilter(const CaseName& name) {
  std::string glob;
  for (const char letter : printable(name.bytes())) {
    if (std::string_view("*?[\\").find(letter) != std::string_view::npos) glob += '\\';
    glob += letter;
  }
  return glob;
}

}  // namespace gridcast::internal
