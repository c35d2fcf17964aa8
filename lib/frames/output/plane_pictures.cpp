#include "frames/output/plane_pictures.hpp"

#include <array>

#include "base/core/hash.hpp"

namespace gridcast::internal {

Bitmap depthPicture(const Surfaces& surfaces, double wallHeight) {
  // One scale for all frames, or a video of them would flicker.
  const double midGrey = 4 * wallHeight;
  return generateBitmap(surfaces.depth.size(), [&](int x, int y) {
    return shaded(kWhite, midGrey / (midGrey + static_cast<double>(surfaces.depth.at(x, y))));
  });
}

Bitmap labelPicture(const Surfaces& surfaces) {
  constexpr std::array<Color, 6> kPalette{
      {{86, 180, 233}, {0, 158, 115}, {0, 90, 150}, {230, 159, 0}, {200, 60, 40}, {240, 228, 66}}};
  return generateBitmap(surfaces.kinds.size(), [&](int x, int y) {
    return kPalette[static_cast<std::size_t>(surfaces.kinds.at(x, y))];
  });
}

Bitmap idPicture(const Surfaces& surfaces) {
  return generateBitmap(surfaces.ids.size(), [&](int x, int y) {
    if (surfaces.ids.at(x, y) < 0) return kBlack;
    const std::uint64_t bits =
        hashAt(0, surfaces.ids.at(x, y), static_cast<int>(surfaces.kinds.at(x, y)));
    const auto channel = [bits](int shift) {
      return static_cast<std::uint8_t>(48 + (bits >> shift) % 208);
    };
    return Color{channel(0), channel(16), channel(32)};
  });
}

}  // namespace gridcast::internal
