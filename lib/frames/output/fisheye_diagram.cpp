#include "frames/output/fisheye_diagram.hpp"

#include <algorithm>

#include "base/core/trig.hpp"
#include "imaging/draw/lettering.hpp"
#include "imaging/draw/shapes.hpp"

namespace gridcast::internal {
namespace {

constexpr Color kRayColor{110, 120, 140};
constexpr Color kWallColor{230, 230, 230};
constexpr Color kLengthColor{255, 110, 90};
constexpr Color kDepthColor{110, 220, 130};

enum class Distance { Length, Depth };

void drawHalf(Bitmap& picture, Rect area, int caption, double fov, Distance measure) {
  constexpr int kRaysASide = 4;
  constexpr int kCurvePieces = 64;
  const Color color = measure == Distance::Length ? kLengthColor : kDepthColor;
  const double reach = tanDegrees(fov / 2);
  const double room = area.height - 2.5 * caption;
  const double scale = std::min(0.45 * area.width / reach, room / length({reach, 1}));
  const Vec2 eye{area.x + area.width / 2.0, area.y + area.height - 1.2 * caption};
  // The wall is 1 ahead, and `aside` runs from -1 to 1 across the view.
  const auto at = [&](double aside, double ahead) {
    return eye + Vec2{aside * reach, -ahead} * scale;
  };
  const auto measured = [&](double aside) {
    return measure == Distance::Length ? length({aside * reach, 1}) : 1;
  };

  drawLine(picture, at(-1.05, 0), at(1.05, 0), 1, kRayColor);
  for (int ray = -kRaysASide; ray <= kRaysASide; ++ray) {
    const double aside = 1.0 * ray / kRaysASide;
    drawLine(picture, eye, at(aside, 1), 1.5, measure == Distance::Length ? color : kRayColor);
    drawLine(picture, at(aside, measure == Distance::Length ? 1 : 0), at(aside, measured(aside)),
             measure == Distance::Length ? 0.7 : 1.5, color);
  }
  drawLine(picture, at(-1.05, 1), at(1.05, 1), 6, kWallColor);
  for (int piece = 0; piece < kCurvePieces; ++piece) {
    const double from = 2.0 * piece / kCurvePieces - 1;
    const double to = 2.0 * (piece + 1) / kCurvePieces - 1;
    drawLine(picture, at(from, measured(from)), at(to, measured(to)), 3, color);
  }
  drawDisc(picture, eye, 5, kWhite);
  drawLabel(picture, {area.x, area.y, area.width, caption},
            measure == Distance::Length ? "from above: outer rays are longer"
                                        : "from above: all depths are equal");
  drawLabel(
      picture, {area.x, area.y + area.height - caption, area.width, caption},
      measure == Distance::Length ? "so the wall seems to bend away" : "so the wall stays flat");
}

}  // namespace

Bitmap drawFisheyeDiagram(int width, double fov) {
  const int half = width / 2;
  const int caption = std::max(22, half / 20);
  Bitmap picture({width, half / 2 + 2 * caption}, {24, 26, 32});
  drawHalf(picture, {0, 0, half, picture.height()}, caption, fov, Distance::Length);
  drawHalf(picture, {width - half, 0, half, picture.height()}, caption, fov, Distance::Depth);
  return picture;
}

}  // namespace gridcast::internal
