#include "compare/limits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"

namespace gridcast::internal {
namespace {

/// Looks at the top row and at the row below each area, since only there can a gap begin.
bool cover(std::vector<Rect> areas, Size size) {
  std::sort(areas.begin(), areas.end(), [](const Rect& a, const Rect& b) { return a.x < b.x; });
  const auto isRowCovered = [&](std::int64_t y) {
    std::int64_t reached = 0;
    for (const Rect& area : areas) {
      if (area.x <= reached && area.y <= y && y - area.y < area.height)
        reached = std::max(reached, std::int64_t{area.x} + area.width);
    }
    return y >= size.height || reached >= size.width;
  };
  return isRowCovered(0) && std::all_of(areas.begin(), areas.end(), [&](const Rect& area) {
           return isRowCovered(std::int64_t{area.y} + area.height);
         });
}

}  // namespace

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

std::optional<std::string> CompareLimits::blindness(Size size) const {
  const auto because = [size](std::string_view cause) {
    return fmt::format("{}, so any two pictures of {} x {} would pass", cause, size.width,
                       size.height);
  };
  if (ignore && cover(*ignore, size)) return because("the ignored areas cover the whole picture");
  if (maxPixels && maxPixels->pixelsOf(size) >= static_cast<std::int64_t>(size.area()))
    return because("max-pixels lets every pixel differ");
  if (tolerance == 255) return because("the tolerance allows every difference");
  if (perceptual == 1) return because("perceptual 1 allows every difference");
  return std::nullopt;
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

}  // namespace gridcast::internal
