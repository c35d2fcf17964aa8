#pragma once

#include <optional>

#include "base/core/names.hpp"
#include "base/simd/target.hpp"
#include "imaging/compare/limits.hpp"
#include "imaging/image/image.hpp"

namespace gridcast::internal {

enum class Verdict { Same, Different, SizeMismatch };
constexpr Names<3> namesOf(Verdict /*tag*/) { return {"same", "different", "size-mismatch"}; }

/// Ignored areas are left out, as if they lay outside the pictures. Of two sizes, all of the
/// rectangle that holds both differs.
struct Comparison {
  Verdict verdict = Verdict::Same;  ///< `Same` means within the limits.
  Size sizeA;
  Size sizeB;
  std::int64_t compared = 0;   ///< How many pixels are not ignored.
  std::int64_t pixels = 0;     ///< Those that match under none of the limits.
  std::optional<Rect> bounds;  ///< Of those pixels.

  /// 1 for those pixels; may be empty if there are none. Of two sizes, it covers what they share.
  Raster<std::uint8_t> marks;

  int maxDelta = 0;  ///< Of 255, rounded up, and whatever the limits; as is the next.
  double psnr = kInfinity;
  std::optional<double> ssim;  ///< If the limits ask for it, and one of its windows fits.

  /// With an `ssim`: how many of `pixels` lie in none of its windows.
  std::int64_t outsideSsim = 0;

  /// Every compared pixel of both has an alpha of 0, so they were compared as if they were opaque.
  bool areTransparent = false;

  /// One line for people, such as "12 of 307,200 pixels differ, by up to 3 levels, within ...".
  [[nodiscard]] std::string summary() const;
};

Comparison compare(const Image& a, const Image& b, const CompareLimits& limits, Simd simd);

/// `a` in pale grey, with the pixels that differ in red and ignored areas in blue. It is opaque.
Image diffPicture(const Image& a, const Comparison& comparison, const CompareLimits& limits,
                  Simd simd);

}  // namespace gridcast::internal
