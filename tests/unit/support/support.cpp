#include "support/support.hpp"

#include <fmt/format.h>

#include <ostream>

#include "engine/render/renderer.hpp"
#include "scenes/reader/scene_reader.hpp"

namespace gridcast::internal::testing {

Scene parseScene(const std::string& json) {
  ImageCache cache(bestSimd());
  return readScene(Document::parseScene(json, {"scene"}), {}, cache);
}

std::string room(int width, int height) {
  const std::string wall(width, '#');
  std::string rows;
  for (int y = 2; y < height; ++y) rows += fmt::format(R"("#{}#", )", std::string(width - 2, '.'));
  return fmt::format(R"("map": ["{0}", {1}"{0}"])", wall, rows);
}

Scene sceneWith(const std::string& members) {
  const std::string json = fmt::format(
      R"({{{}, "player": {{"x": 2.5, "y": 2.5}}, "fov": 90, "resolution": [64, 64], "test": {{"variants": {{"v": {{{}}}}}}}}})",
      room(5, 5), members);
  const Document document = Document::parseScene(json, {"scene"}).withVariant("v");
  ImageCache cache(bestSimd());
  return readScene(document, {}, cache);
}

std::pair<int, int> View::rowsOf(SurfaceKind kind, int column) const {
  std::pair rows{-1, -1};
  for (int y = 0; y < surfaces.kinds.height(); ++y) {
    if (surfaces.kinds.at(column, y) == kind) rows = {rows.first < 0 ? y : rows.first, y};
  }
  return rows;
}

View look(const Scene& scene, std::optional<int> frame, Simd simd) {
  Renderer renderer(scene.world, scene.lens, simd);
  const Size size = renderer.size();
  View view{
      {size, PixelFormat::Rgb8}, Surfaces(size), probe(scene.world, scene.lens, scene.shot(frame))};
  Planes planes = view.surfaces.planes();
  planes.color = planeOf(view.image);
  renderer.render(scene.shot(frame), planes);
  return view;
}

}  // namespace gridcast::internal::testing

namespace gridcast::internal {

void PrintTo(Color color, std::ostream* out) { *out << toHex(color); }
void PrintTo(Cell cell, std::ostream* out) { *out << toString(cell); }

}  // namespace gridcast::internal
