#include "fit/view.hpp"

#include "imaging/draw/shapes.hpp"
#include "imaging/draw/tone.hpp"

namespace gridcast::internal::fit {
namespace {

/// The ignored rectangles, within the crop and counted from its corner.
std::vector<Rect> ignoredIn(const Request& request) {
  const Rect& crop = request.crop;
  std::vector<Rect> areas;
  for (const Rect& area : request.ignored) {
    const auto overlap = [](std::int64_t start, int length, int most) {
      return Rows{static_cast<int>(std::clamp<std::int64_t>(start, 0, most)),
                  static_cast<int>(std::clamp<std::int64_t>(start + length, 0, most))};
    };
    const Rows across = overlap(area.x - crop.x, area.width, crop.width);
    const Rows down = overlap(area.y - crop.y, area.height, crop.height);
    if (!across.empty() && !down.empty())
      areas.push_back({across.top, down.top, across.count(), down.count()});
  }
  return areas;
}

}  // namespace

View viewOf(const Request& request) {
  View view{cropped(request.screenshot, request.crop), ignoredIn(request), {request.crop}};
  makeOpaque(view.picture);
  for (const auto& [left, top, width, height] : view.ignored) {
    for (int y = top; y < top + height; ++y) {
      for (int x = left; x < left + width; ++x) view.picture.at(x, y).a = 0;
    }
  }
  return view;
}

std::optional<View> shrunk(const View& view) {
  const Blocks blocks = findBlocks(view.picture, view.blocks.view);
  if (blocks.size.area() == 1) return std::nullopt;
  View small{blocks.shrink(view.picture), {}, blocks};
  for (const Rect area : view.ignored) small.ignored.push_back(blocks.touchedBy(area));
  return small;
}

}  // namespace gridcast::internal::fit
