#include "imaging/codec/npy.hpp"

#include <fmt/format.h>

namespace gridcast::internal {

std::string npyHeader(NpyType type, const std::vector<int>& shape) {
  constexpr std::string_view kMagicAndVersion{"\x93NUMPY\x01\x00", 8};
  constexpr std::size_t kAlignment = 64;  // Of the values, so that they can be memory-mapped.
  std::string sides;
  for (const int side : shape) sides += fmt::format("{}{}", sides.empty() ? "" : ", ", side);
  const char* const code = type == NpyType::Uint8 ? "|u1" : type == NpyType::Int32 ? "<i4" : "<f4";
  std::string text =
      fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}), }}", code, sides);
  while ((kMagicAndVersion.size() + 2 + text.size() + 1) % kAlignment != 0) text += ' ';
  text += '\n';
  std::string header(kMagicAndVersion);
  header += {static_cast<char>(text.size() % 256), static_cast<char>(text.size() / 256)};
  return header + text;
}

}  // namespace gridcast::internal
