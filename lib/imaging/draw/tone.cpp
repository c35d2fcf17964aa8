#include "imaging/draw/tone.hpp"

#include <array>

namespace gridcast::internal {

void shade(Bitmap& bitmap, double factor, Rounding rounding) {
  std::array<std::uint8_t, 256> levels{};
  for (std::size_t level = 0; level < levels.size(); ++level)
    levels[level] = shaded({static_cast<std::uint8_t>(level)}, factor, rounding).r;
  for (Color& texel : bitmap.values())
    texel = {levels[texel.r], levels[texel.g], levels[texel.b], texel.a};
}

void premultiply(Bitmap& bitmap) {
  for (Color& texel : bitmap.values()) texel = premultiplied(texel);
}

void makeClear(Bitmap& bitmap, Color key) {
  for (Color& texel : bitmap.values()) {
    if (opaque(texel) == key) texel.a = 0;
  }
}

void makeOpaque(Bitmap& bitmap) {
  for (Color& texel : bitmap.values()) texel.a = 255;
}

}  // namespace gridcast::internal
