#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/core/raster.hpp"

namespace gridcast::internal {

/// An index into `World::textures`.
using TextureId = std::int32_t;
constexpr TextureId kNoTexture = -1;

enum class Mipmaps { No, Yes };

/// Texels as the painters read them: shaded already, and either opaque or premultiplied. Copies
/// share them.
///
/// All mipmaps lie on one sheet, and each has a border of the texels from its opposite edges. So
/// the four texels around any point are neighbours on the sheet. Without mipmaps there is no
/// border.
class Texture {
 public:
  Texture(Bitmap&& bitmap, Mipmaps mipmaps);

  [[nodiscard]] int levels() const { return static_cast<int>(origins_.size()); }

  /// Each level is half the size of the one before, rounded down, and at least 1 x 1.
  [[nodiscard]] Size size(int level = 0) const {
    const auto halved = [level](int side) { return side >> level > 0 ? side >> level : 1; };
    return {halved(size_.width), halved(size_.height)};
  }

  [[nodiscard]] std::span<const Color> row(int y, int level = 0) const {
    return {&sheet().at(origins_[level], y), static_cast<std::size_t>(size(level).width)};
  }
  [[nodiscard]] Color at(int x, int y, int level = 0) const { return row(y, level)[x]; }

  /// What no level uses is black. At least two more values follow any border.
  [[nodiscard]] const Bitmap& sheet() const { return *sheet_; }

  /// For each level, the index of its first texel among the sheet's values.
  [[nodiscard]] std::span<const std::int32_t> origins() const { return origins_; }

 private:
  [[nodiscard]] Size layOut();

  Size size_;
  std::shared_ptr<const Bitmap> sheet_;
  std::vector<std::int32_t> origins_;
};

}  // namespace gridcast::internal
