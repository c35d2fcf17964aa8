#include "compare/limits.hpp"

#include <fmt/format.h>

#include "core/text.hpp"

namespace gridcast {

std::optional<PixelBudget> PixelBudget::parse(std::string_view text) {
  if (text.ends_with('%')) {
    const auto percent = parseNumber<double>(text.substr(0, text.size() - 1));
    if (!percent || *percent < 0 || *percent > 100) return std::nullopt;
    return PixelBudget{*percent, Unit::Percent};
  }
  const auto pixels = parseNumber<std::uint32_t>(text);
  if (!pixels) return std::nullopt;
  return PixelBudget{static_cast<double>(*pixels)};
}

std::string PixelBudget::toString() const {
  return fmt::format("{}{}", amount, unit == Unit::Percent ? "%" : "");
}

std::int64_t PixelBudget::pixelsOf(Size size) const {
  if (unit == Unit::Pixels) return static_cast<std::int64_t>(amount);
  // 0.57% of 10,000 is 57, though binary arithmetic makes it a hair less.
  return static_cast<std::int64_t>(amount * static_cast<double>(size.area()) / 100 * (1 + 1e-14));
}

CompareLimits CompareLimits::over(const CompareLimits& fallback) const {
  return {tolerance ? tolerance : fallback.tolerance, maxPixels ? maxPixels : fallback.maxPixels,
          ignore ? ignore : fallback.ignore, shift ? shift : fallback.shift,
          perceptual ? perceptual : fallback.perceptual};
}

std::vector<std::string> CompareLimits::asFlags() const {
  std::vector<std::string> words;
  if (tolerance) words.insert(words.end(), {"--tolerance", std::to_string(*tolerance)});
  if (maxPixels) words.insert(words.end(), {"--max-pixels", maxPixels->toString()});
  for (const Rect& area : ignore.value_or(std::vector<Rect>{})) {
    words.insert(words.end(),
                 {"--ignore", fmt::format("{},{},{},{}", area.x, area.y, area.width, area.height)});
  }
  if (shift) words.insert(words.end(), {"--shift", std::to_string(*shift)});
  if (perceptual) words.insert(words.end(), {"--perceptual", fmt::format("{}", *perceptual)});
  return words;
}

std::string CompareLimits::toString() const {
  const std::vector<std::string> words = asFlags();
  std::string text;
  for (std::size_t i = 0; i < words.size(); i += 2) {
    text += fmt::format("{}{} {}", i == 0 ? "" : ", ", words[i].substr(2), words[i + 1]);
  }
  return text.empty() ? "exact" : text;
}

}  // namespace gridcast
