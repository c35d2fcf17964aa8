#pragma once

#include <array>
#include <optional>

#include "imaging/compare/limits.hpp"
#include "imaging/compare/region.hpp"
#include "imaging/image/image.hpp"

namespace gridcast::internal {

/// Decides single pixels of two images of one size, under `tolerance`, `perceptual` and `shift`.
class PixelMatch {
 public:
  /// A match is sought only in `compared`.
  PixelMatch(const Image& a, const Image& b, const Region& compared, const CompareLimits& limits);

  /// Whether each image's pixel has a match in the other, within the shift. It is quickest to ask
  /// from left to right.
  [[nodiscard]] bool matches(int x, int y);

 private:
  /// Red, green, blue and alpha, with 16 bits each.
  using Channels = std::array<int, 4>;

  /// A sample over black and over white, in a space where distance is what `perceptual` limits.
  using Look = std::array<double, 6>;

  /// The least and greatest values in a square block. They let a search skip most blocks.
  struct Bounds {
    Channels least, most;
    Look lowest, highest;
  };

  /// An image in which samples of the other are sought.
  struct SearchedImage {
    const Image& image;
    Raster<std::optional<Bounds>> blocks;  ///< Each is filled in when it is first needed.
    struct Miss {
      Channels sample;
      int x, y;
    };
    std::optional<Miss> lastMiss;
  };

  static Channels sampleAt(const Image& image, int x, int y);
  static Look lookOf(const Channels& sample);
  static const Bounds& boundsOf(SearchedImage& searched, int blockX, int blockY);
  [[nodiscard]] bool alike(const Channels& p, const Channels& q) const;
  [[nodiscard]] bool mayHold(const Bounds& bounds, const Channels& sample, const Look& look) const;
  [[nodiscard]] bool isIn(const Image& image, const Channels& sample, Rect area) const;
  [[nodiscard]] bool isInBlocks(SearchedImage& searched, const Channels& sample, Rect area) const;
  [[nodiscard]] bool isNear(SearchedImage& searched, const Channels& sample, int x, int y) const;

  SearchedImage a_;
  SearchedImage b_;
  const Region& compared_;
  int tolerance_;
  int shift_;
  std::optional<double> farthest_;  ///< The largest squared YIQ distance that is alike.
};

}  // namespace gridcast::internal
