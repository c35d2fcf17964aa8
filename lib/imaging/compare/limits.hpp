#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/core/raster.hpp"

namespace gridcast::internal {

/// How many pixels may differ.
struct PixelBudget {
  enum class Unit { Pixels, Percent };
  double amount = 0;
  Unit unit = Unit::Pixels;

  /// Reads "120" or "0.5%".
  static std::optional<PixelBudget> parse(std::string_view text);
  [[nodiscard]] std::string toString() const;

  /// `compared` counts the pixels outside ignored areas.
  [[nodiscard]] std::int64_t pixelsOf(std::int64_t compared) const;
};

/// How far two images may differ and still pass. With nothing set they must be identical.
struct CompareLimits {
  std::optional<int> tolerance;
  std::optional<PixelBudget> maxPixels;
  std::optional<std::vector<Rect>> ignore;
  std::optional<int> shift;
  std::optional<double> perceptual;
  std::optional<bool> ignoreAntialiasing;

  /// Pictures with at least this mean SSIM pass, unless they exceed a `maxPixels` that is given.
  /// Pixels that lie in no window of the SSIM are held to the other limits.
  std::optional<double> ssim;

  /// Calls `visit(x, count)` for each ignored run of row `y`.
  template <class Visit>
  void forEachIgnored(int y, int width, Visit visit) const {
    if (!ignore) return;
    for (const Rect& area : *ignore) {
      if (y < area.y || y - area.y >= area.height || area.x >= width) continue;
      visit(area.x, std::min(area.width, width - area.x));
    }
  }

  /// These limits, with any that they lack taken from `fallback`.
  [[nodiscard]] CompareLimits over(const CompareLimits& fallback) const;

  /// Why no two pictures of this size could differ under these limits, if that is so.
  [[nodiscard]] std::optional<std::string> blindness(Size size) const;

  /// As command-line words.
  [[nodiscard]] std::vector<std::string> asFlags() const;

  /// "exact", or such as "tolerance 2, shift 1".
  [[nodiscard]] std::string toString() const;
};

}  // namespace gridcast::internal
