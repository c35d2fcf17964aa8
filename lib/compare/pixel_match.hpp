#pragma once

#include "compare/limits.hpp"
#include "core/image.hpp"

namespace gridcast::internal {

/// Decides single pixels of two images of one size, under `tolerance`, `perceptual` and `shift`.
class PixelMatch {
 public:
  PixelMatch(const Image& a, const Image& b, const CompareLimits& limits);

  /// Whether each image's pixel has a match in the other, within the shift.
  [[nodiscard]] bool matches(int x, int y) const {
    return isFoundIn(b_, sampleAt(a_, x, y), x, y) && isFoundIn(a_, sampleAt(b_, x, y), x, y);
  }

 private:
  /// With 16 bits a channel.
  struct Sample {
    int r, g, b, a;
  };
  static Sample sampleAt(const Image& image, int x, int y);
  [[nodiscard]] bool alike(const Sample& p, const Sample& q) const;
  [[nodiscard]] bool isFoundIn(const Image& image, const Sample& sample, int x, int y) const;

  const Image& a_;
  const Image& b_;
  int tolerance_;
  int shift_;
  std::optional<double> perceptual_;
};

}  // namespace gridcast::internal
