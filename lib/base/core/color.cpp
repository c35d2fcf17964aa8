#include "base/core/color.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>

namespace gridcast::internal {

std::optional<Color> parseColor(std::string_view text) {
  if ((text.size() != 7 && text.size() != 9) || text[0] != '#') return std::nullopt;
  std::array<std::uint8_t, 4> channels{0, 0, 0, 255};
  for (std::size_t i = 0; 2 * i + 1 < text.size(); ++i) {
    const char* digits = text.data() + 2 * i + 1;
    if (std::from_chars(digits, digits + 2, channels[i], 16).ptr != digits + 2) return std::nullopt;
  }
  return Color{channels[0], channels[1], channels[2], channels[3]};
}

std::string toHex(Color color) {
  const std::string rgb = fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b);
  return color.a == 255 ? rgb : fmt::format("{}{:02x}", rgb, color.a);
}

}  // namespace gridcast::internal
