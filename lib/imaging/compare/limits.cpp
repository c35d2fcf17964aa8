#include "imaging/compare/limits.hpp"

#include <fmt/format.h>

#include "base/core/text.hpp"
#include "imaging/compare/region.hpp"

namespace gridcast::internal {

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

std::int64_t PixelBudget::pixelsOf(std::int64_t compared) const {
  if (unit == Unit::Pixels) return static_cast<std::int64_t>(amount);
  // 0.57% of 10,000 is 57, though binary arithmetic makes it slightly less.
  return static_cast<std::int64_t>(amount * static_cast<double>(compared) / 100 * (1 + 1e-14));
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
  if (maxPixels && maxPixels->pixelsOf(compared) >= compared)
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
