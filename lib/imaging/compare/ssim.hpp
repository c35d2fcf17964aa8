#pragma once

#include <optional>

#include "imaging/compare/region.hpp"
#include "imaging/image/image.hpp"

namespace gridcast::internal {

/// Mean structural similarity (Wang and others, 2004).
struct Ssim {
  double color = 1;  ///< The mean over red, green and blue.
  double alpha = 1;
};

/// Over every window of 11 x 11 pixels that fits into `compared`, with Gaussian weights of
/// sigma 1.5 and population variances. The images have one size and format. Nothing if no window
/// fits.
std::optional<Ssim> measureSsim(const Image& a, const Image& b, const Region& compared);

/// How many marked pixels lie in none of those windows.
std::int64_t countOutsideWindows(const Raster<std::uint8_t>& marks, const Region& compared);

}  // namespace gridcast::internal
