#include "fit/sheet.hpp"

#include <utility>
#include "imaging/draw/lettering.hpp"
#include "imaging/draw/shapes.hpp"

namespace gridcast::internal::fit {
namespace {

void drawBox(Bitmap& picture, Rect box) {
  const Vec2 first{box.x + 0.5, box.y + 0.5};
  const Vec2 last{box.x + box.width - 0.5, box.y + box.height - 0.5};
  for (const Vec2 corner : {Vec2{first.x, last.y}, Vec2{last.x, first.y}}) {
    for (const Vec2 end : {first, last}) drawLine(picture, corner, end, 1, kBlack);
  }
}

}  // namespace

Bitmap sheetOf(const Observation& observed, const Bitmap& fitted, const Residual& residual,
               const std::vector<UnexplainedArea>& areas) {
  constexpr int kGap = 4;
  const auto [width, height] = observed.size();
  const int caption = std::max(22, width / 18);
  Bitmap rest = generateBitmap(observed.size(), [&](int x, int y) {
    const Color seen = observed.screenshot.at(x, y);
    const auto grey = static_cast<std::uint8_t>(190 + (seen.r + seen.g + seen.b) / 12);
    return seen.a == 0 ? Color{150, 180, 255} : Color{grey, grey, grey};
  });
  for (const UnexplainedArea& area : areas) drawBox(rest, area.box);
  for (std::size_t i = 0; i < rest.values().size(); ++i) {
    if (residual.misses.values()[i] != 0) rest.values()[i] = {255, 0, 0};
  }
  Bitmap sheet({3 * width + 2 * kGap, caption + height}, {24, 26, 32});
  int left = 0;
  for (const auto& [title, picture] : {std::pair{"screenshot", &observed.screenshot},
                                       {"fitted scene", &fitted},
                                       {"unexplained", &std::as_const(rest)}}) {
    paste(sheet, *picture, left, caption);
    drawLabel(sheet, {left, 0, width, caption}, title);
    left += width + kGap;
  }
  return sheet;
}

}  // namespace gridcast::internal::fit
