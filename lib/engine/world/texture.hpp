#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "base/core/raster.hpp"

namespace gridcast::internal {

/// An index into `World::textures`.
using TextureId = std::int32_t;
constexpr TextureId kNoTexture = -1;

enum class Mipmaps { No, Yes };

/// Texels as the painters read them: shaded already, and either opaque or premultiplied. Copies
/// share them.
class Texture {
 public:
  Texture(Bitmap&& bitmap, Mipmaps mipmaps);

  [[nodiscard]] int levels() const { return static_cast<int>(offsets_.size()); }

  /// Each level is half the size of the one before, rounded down, and at least 1 x 1.
  [[nodiscard]] Size size(int level = 0) const {
    const auto halved = [level](int side) { return side >> level > 0 ? side >> level : 1; };
    return {halved(size_.width), halved(size_.height)};
  }

  [[nodiscard]] Color at(int x, int y, int level = 0) const {
    return texels()[offsets_[level] + y * size(level).width + x];
  }

  /// All levels, one after the other.
  [[nodiscard]] const std::vector<Color>& texels() const { return *texels_; }
  [[nodiscard]] const std::vector<std::int32_t>& levelOffsets() const { return offsets_; }

 private:
  void addLevel(std::vector<Color>& all);

  Size size_;
  std::shared_ptr<const std::vector<Color>> texels_;
  std::vector<std::int32_t> offsets_{0};
};

}  // namespace gridcast::internal
