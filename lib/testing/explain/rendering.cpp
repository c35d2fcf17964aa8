#include "testing/explain/rendering.hpp"

#include <algorithm>
#include <set>

#include "engine/render/renderer.hpp"

namespace gridcast::internal {
namespace {

Surfaces surfacesOf(const Rendering& rendering, Simd simd) {
  Surfaces surfaces(rendering.scene->lens.resolution);
  Renderer(rendering.scene->world, rendering.scene->lens, simd)
      .render(rendering.shot, surfaces.planes());
  return surfaces;
}

/// Black, and as see-through as it was.
Texture blackened(const Texture& texture, Filter filter) {
  const std::vector<Color>& texels = texture.sheet().values();
  const bool isOpaque =
      std::all_of(texels.begin(), texels.end(), [](Color texel) { return texel.a == 255; });
  return {generateBitmap(isOpaque ? Size{1, 1} : texture.size(),
                         [&](int x, int y) {
                           return Color{0, 0, 0, texture.at(x, y).a};
                         }),
          mipmapsFor(filter)};
}

}  // namespace

std::vector<Cell> cellsThatShow(std::span<const Cell> cells, const Rendering& now,
                                const Rendering& before, const Raster<std::uint8_t>& differences,
                                Simd simd) {
  const Surfaces seenNow = surfacesOf(now, simd);
  const Surfaces seenBefore = surfacesOf(before, simd);
  std::set<Cell> seen;
  for (std::size_t i = 0; i < differences.values().size(); ++i) {
    if (differences.values()[i] == 0) continue;
    // What the other map has behind the nearer of the two makes no difference here.
    const bool wasNearer = seenBefore.depth.values()[i] < seenNow.depth.values()[i];
    const Surfaces& nearer = wasNearer ? seenBefore : seenNow;
    const int id = nearer.ids.values()[i];
    if (id >= 0 && nearer.kinds.values()[i] != SurfaceKind::Sprite)
      seen.insert((wasNearer ? before : now).scene->world.cellOf(id));
  }
  std::vector<Cell> showing;
  std::copy_if(cells.begin(), cells.end(), std::back_inserter(showing),
               [&](Cell cell) { return seen.contains(cell); });
  return showing;
}

Raster<std::uint8_t> pixelsLyingOn(const TextureSource& source, const Rendering& rendering,
                                   Simd simd) {
  World world = rendering.scene->world;
  world.illumination = {};
  if (world.fog) world.fog->color = kBlack;
  for (Texture& texture : world.textures) texture = blackened(texture, world.filter);
  // The minimap's rays have colours of their own, which only a second picture can take away.
  const Lens& lens = rendering.scene->lens;
  const Image dark = lens.minimap ? Renderer(world, lens, simd).render(rendering.shot) : Image();
  for (const TextureId id : source.textures)
    world.textures[id] = Texture(Bitmap({1, 1}, kWhite), Mipmaps::No);
  const Image lit = Renderer(world, lens, simd).render(rendering.shot);

  Raster<std::uint8_t> pixels(lit.size());
  const std::span<std::uint8_t> out = pixels.values();
  const std::uint8_t* withSource = lit.row(0);
  const std::uint8_t* without = lens.minimap ? dark.row(0) : nullptr;
  for (std::size_t i = 0; i < out.size(); ++i)
    out[i] = withSource[3 * i] == (without == nullptr ? 0 : without[3 * i]) ? 0 : 1;
  return pixels;
}

}  // namespace gridcast::internal
