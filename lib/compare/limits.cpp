#include "compare/limits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/text.hpp"

namespace gridcast::internal {
namespace {

/// How many pixels lie in none of the areas. All rows between two of their edges are alike.
std::int64_t pixelsOutside(std::vector<Rect> areas, Size size) {
  std::sort(areas.begin(), areas.end(), [](const Rect& a, const Rect& b) { return a.x < b.x; });
  std::set<std::int64_t> edges{size.height};
  for (const Rect& area : areas) edges.insert({area.y, std::int64_t{area.y} + area.height});
  std::int64_t outside = 0;
  for (std::int64_t y = 0, next = 0; y < size.height; y = next) {
    next = *edges.upper_bound(y);
    std::int64_t reached = 0;
    std::int64_t gaps = 0;
    for (const Rect& area : areas) {
      if (area.y > y || y - area.y >= area.height || area.x >= size.width) continue;
      gaps += std::max<std::int64_t>(0, area.x - reached);
      reached = std::max(reached, std::int64_t{area.x} + area.width);
    }
    outside += (next - y) * (gaps + std::max<std::int64_t>(0, size.width - reached));
  }
  return outside;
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
  return {tolerance ? tolerance : fallback.tolerance,
          maxPixels ? maxPixels : fallback.maxPixels,
          ignore ? ignore : fallback.ignore,
          shift ? shift : fallback.shift,
          perceptual ? perceptual : fallback.perceptual,
          ignoreAntialiasing ? ignoreAntialiasing : fallback.ignoreAntialiasing,
          ssim ? ssim : fallback.ssim};
}

std::optional<std::string> CompareLimits::blindness(Size size) const {
  const auto because = [size](std::string_view cause) {
    return fmt::format("{}, so any two pictures of {} x {} would pass", cause, size.width,
                       size.height);
  };
  const std::int64_t compared = pixelsOutside(ignore.value_or(std::vector<Rect>{}), size);
  if (compared == 0) return because("the ignored areas cover the whole picture");
  if (maxPixels && maxPixels->pixelsOf(size) >= compared)
    return because("max-pixels lets every pixel differ");
  if (tolerance == 255) return because("the tolerance allows every difference");
  if (perceptual == 1) return because("perceptual 1 allows every difference");
  if (ssim == 0 && !maxPixels)
    return "ssim 0 asks for no likeness, so nearly any two pictures would pass";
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
  if (ssim) words.insert(words.end(), {"--ssim", fmt::format("{}", *ssim)});
  if (ignoreAntialiasing.value_or(false)) words.emplace_back("--ignore-antialiasing");
  return words;
}

std::string CompareLimits::toString() const {
  std::string text;
  for (const std::string& word : asFlags())
    text += word.starts_with("--") ? fmt::format("{}{}", text.empty() ? "" : ", ", word.substr(2))
                                   : ' ' + word;
  return text.empty() ? "exact" : text;
}

}  // namespace gridcast::internal
