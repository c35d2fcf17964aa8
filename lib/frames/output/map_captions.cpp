#include "frames/output/map_captions.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>

#include "imaging/draw/lettering.hpp"
#include "imaging/draw/shapes.hpp"

namespace gridcast::internal {
namespace {

constexpr int kCaptionHeight = 24;
constexpr int kLetterWidth = 14;

/// The least of 1, 2, 5, 10, 20 and so on, times `unit`, that is not below `least`.
double roundInterval(double least, double unit) {
  for (;; unit *= 10) {
    for (const double factor : {1, 2, 5}) {
      if (unit * factor >= least) return unit * factor;
    }
  }
}

bool collide(Rect a, Rect b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

}  // namespace

void drawTimes(Bitmap& picture, const Overhead& overhead, const CameraPath& path) {
  constexpr double kMostMarks = 24;
  constexpr double kFinest = 0.1;
  const double interval =
      roundInterval(std::abs(path.timeOf(path.size() - 1) - path.timeOf(0)) / kMostMarks, kFinest);
  std::vector<std::pair<Rect, std::string>> captions;
  double next = -kInfinity;
  for (int index = 0; index < path.size(); ++index) {
    const double time = path.timeOf(index);
    if (time < next - 1e-6) continue;
    next = (std::floor(time / interval + 1e-6) + 1) * interval;
    const Vec2 place = overhead.toPixels(path.poseOf(index).position);
    // A blocked path may leave the map.
    if (place.x < 0 || place.y < 0 || place.x > picture.width() + 1 ||
        place.y > picture.height() + 1)
      continue;
    const std::string text = fmt::format("{:g}s", std::round(time * 100) / 100);
    const int width = kLetterWidth * static_cast<int>(text.size());
    const Rect area{std::max(0, std::min(static_cast<int>(place.x) + 4, picture.width() - width)),
                    std::max(0, static_cast<int>(place.y) - kCaptionHeight), width, kCaptionHeight};
    // Where captions would overlap, only the earliest is drawn.
    if (std::any_of(captions.begin(), captions.end(),
                    [&](const auto& other) { return collide(area, other.first); }))
      continue;
    drawDisc(picture, place, 4.5, kBlack);
    drawDisc(picture, place, 3.5, {255, 220, 60});
    captions.emplace_back(area, text);
  }
  for (const auto& [area, text] : captions) drawLabel(picture, area, text);
}

Bitmap withCoordinates(const Bitmap& picture, Size cells) {
  constexpr int kMargin = kCoordinateMargin;
  Bitmap framed({picture.width() + kMargin, picture.height() + kMargin}, {24, 26, 32});
  paste(framed, picture, kMargin, kMargin);
  const auto forEachNumber = [](int count, int pixels, auto draw) {
    const double cell = 1.0 * pixels / count;
    const auto every = static_cast<int>(roundInterval(kMargin / cell, 1));
    for (int number = 0; number < count; number += every)
      draw(std::to_string(number), kMargin + (number + 0.5) * cell);
  };
  // Numbers of three digits fit only in the smaller lettering, and all should look alike.
  const int height =
      std::max(cells.width, cells.height) > 100 ? kCaptionHeight / 2 : kCaptionHeight;
  forEachNumber(cells.width, picture.width(), [&](const std::string& text, double middle) {
    const int furthest = framed.width() - kLetterWidth * static_cast<int>(text.size()) / 2;
    drawLabel(framed,
              {std::min(static_cast<int>(middle), furthest) - kMargin / 2,
               (kMargin - height) / 2 - 2, kMargin, height},
              text);
    drawLine(framed, {middle, kMargin - 4.0}, {middle, kMargin - 1.0}, 1, kWhite);
  });
  forEachNumber(cells.height, picture.height(), [&](const std::string& text, double middle) {
    drawLabel(framed, {-2, static_cast<int>(middle) - height / 2, kMargin, height}, text);
    drawLine(framed, {kMargin - 4.0, middle}, {kMargin - 1.0, middle}, 1, kWhite);
  });
  return framed;
}

}  // namespace gridcast::internal
