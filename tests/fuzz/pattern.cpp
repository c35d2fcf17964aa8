// File name patterns: two numbers must never give one name.

#include <cstdlib>

#include "frames/output/name_pattern.hpp"
#include "target.hpp"

namespace gridcast::internal::testing {

void parse(std::string_view input) {
  const NamePattern pattern = NamePattern::parse(input);
  if (pattern.nameOf(1).string() == pattern.nameOf(10).string()) std::abort();
}

}  // namespace gridcast::internal::testing
