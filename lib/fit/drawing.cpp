#include "fit/drawing.hpp"

#include "engine/render/renderer.hpp"
#include "fit/mimic.hpp"

namespace gridcast::internal::fit {

Drawing drawScene(const Scene& scene, Simd simd) {
  const Size size = scene.lens.resolution;
  Image image(size, PixelFormat::Rgb8);
  Raster<SurfaceKind> labels(size);
  Raster<std::int32_t> ids(size);
  Renderer(scene.world, scene.lens, simd)
      .render(scene.shot(),
              {.color = planeOf(image), .labels = planeOf(labels), .ids = planeOf(ids)});
  for (std::size_t i = 0; i < size.area(); ++i) {
    if (labels.values()[i] != SurfaceKind::Sprite) ids.values()[i] = -1;
  }
  return {toBitmap(image), std::move(ids)};
}

Bitmap withDepartures(const Drawing& right, const Observation& observed, const Guess& guess) {
  if (guess.faults.count() == 0 && guess.fogRange == FogRange::Depth) return right.picture;
  const Guess plain{guess.conventions};
  const Mimic mimic(observed, plain);
  const Bitmap before = mimic.canSee() ? mimic.draw() : Bitmap(observed.size(), kTransparent);
  const Bitmap after = Mimic(observed, guess).draw();
  return generateBitmap(observed.size(), [&](int x, int y) {
    const bool stays =
        after.at(x, y) == before.at(x, y) || after.at(x, y).a == 0 || right.showsSprite(x, y);
    return stays ? right.picture.at(x, y) : after.at(x, y);
  });
}

}  // namespace gridcast::internal::fit
