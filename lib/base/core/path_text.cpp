#include "base/core/path_text.hpp"

#include <utf8/checked.h>

#include <algorithm>
#include <iterator>

namespace gridcast::internal {

std::string textOf(const fs::path& path) {
  // `generic_u8string` would also join repeated slashes.
  const std::u8string native = path.u8string();
  std::string text(native.begin(), native.end());
  std::replace(text.begin(), text.end(), static_cast<char>(fs::path::preferred_separator), '/');
  return text;
}

fs::path pathOf(std::string_view text) {
  constexpr bool kHoldsAnyBytes = sizeof(fs::path::value_type) == 1;
  if (kHoldsAnyBytes) return std::u8string(text.begin(), text.end());
  std::u8string valid;
  utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(valid));
  return valid;
}

}  // namespace gridcast::internal
