#include "imaging/draw/lettering.hpp"

#include <stb_easy_font.h>

#include <algorithm>
#include <string>
#include <vector>

#include "imaging/draw/shapes.hpp"

namespace gridcast::internal {
namespace {

/// The rectangles that make up the letters.
std::vector<Box> strokesOf(std::string_view label) {
  std::string text(label);  // stb wants it writable.
  struct Vertex {
    float x, y, z, color;

    [[nodiscard]] Vec2 point() const { return {static_cast<double>(x), static_cast<double>(y)}; }
  };
  constexpr std::size_t kMostVerticesALetter = 64;
  std::vector<Vertex> vertices(kMostVerticesALetter * text.size());
  const auto bytes = static_cast<int>(vertices.size() * sizeof(Vertex));
  const std::size_t count = stb_easy_font_print(0, 0, text.data(), nullptr, vertices.data(), bytes);
  std::vector<Box> strokes;
  for (std::size_t i = 0; i < count; ++i) {
    strokes.push_back({vertices[4 * i].point(), vertices[4 * i + 2].point()});
  }
  return strokes;
}

}  // namespace

bool canLetter(std::string_view text) {
  return text.size() <= kLongestLabel && std::all_of(text.begin(), text.end(), [](char letter) {
           return letter == '\n' || (letter >= ' ' && letter <= '~');
         });
}

void drawLabel(Bitmap& picture, Rect area, std::string_view text) {
  const std::vector<Box> strokes = strokesOf(text);
  if (strokes.empty()) return;
  Box all = strokes.front();
  for (const Box& stroke : strokes) {
    all.include(stroke.least);
    all.include(stroke.most);
  }
  const Vec2 extent = all.most - all.least;
  const Vec2 room{1.0 * area.width, 1.0 * area.height};
  const double scale =
      std::max(1.0, std::floor(std::min(0.85 * room.x / extent.x, 0.6 * room.y / extent.y)));
  const Vec2 margin = (room - extent * scale) / 2;
  const Vec2 origin{area.x + std::floor(margin.x), area.y + std::floor(margin.y)};
  const auto fill = [&](double grow, Color color) {
    for (const Box& stroke : strokes) {
      forEachPixel(picture, origin + (stroke.least - all.least) * scale - Vec2{grow, grow},
                   origin + (stroke.most - all.least) * scale + Vec2{grow, grow},
                   [color](Vec2 /*centre*/, Color& pixel) { pixel = color; });
    }
  };
  fill(std::ceil(scale / 3), {16, 16, 16});
  fill(0, kWhite);
}

}  // namespace gridcast::internal
