#include "render/renderer.hpp"

#include <algorithm>
#include <cassert>

#include "render/overhead.hpp"
#include "render/reference_painter.hpp"
#include "render/survey.hpp"

namespace gridcast::internal {
namespace {

constexpr Painter kReferencePainter{Simd::Reference,
                                    [](const Frame& frame, const Batches& /*unused*/,
                                       const Band& band) { reference::paint(frame, band); },
                                    reference::accumulate, reference::average, reference::packRgb};

/// Whole groups, and an odd number of them so that a column's pixels spread over all cache sets.
std::ptrdiff_t strideFor(int width) {
  const std::ptrdiff_t groups = (width + kGroupWidth - 1) / kGroupWidth;
  return kGroupWidth * (groups % 2 == 1 ? groups : groups + 1);
}

}  // namespace

Renderer::Renderer(const World& world, const Lens& lens, Simd simd)
    : world_(world),
      lens_(lens),
      painter_(simd == Simd::Reference ? kReferencePainter : simdPainter(simd)) {}

void Renderer::aim(const Shot& shot) {
  if (!table_ || table_->fov() != shot.fov) table_ = std::make_unique<RayTable>(lens_, shot.fov);
  if (frame_) {
    frame_->recast(*table_, shot);
  } else {
    frame_.emplace(world_, *table_, shot);
  }
  if (painter_.target != Simd::Reference) batches_.regroup(*frame_);
  if (lens_.minimap) minimap_ = drawMinimap(world_, lens_, shot);
}

Rect Renderer::inset() const {
  const int margin = std::min(size().width, size().height) / 40;
  return {margin, margin, minimap_.width(), minimap_.height()};
}

void Renderer::fill(Rows rows, const Planes& planes, Buffer& scratch) const {
  assert(frame_ && rows.top >= 0 && rows.bottom <= size().height);
  if (planes.color) paint(rows, planes.color, scratch);
  if (planes.depth || planes.labels || planes.ids || planes.faces) survey(*frame_, rows, planes);
}

void Renderer::paint(Rows rows, const Plane<std::uint8_t>& color, Buffer& scratch) const {
  const int factor = lens_.supersample;
  const int width = frame_->size().width;
  const std::ptrdiff_t bandStride = strideFor(width);
  constexpr int kRowsOfSums = 2;
  scratch.reset((kBandRows + kRowsOfSums) * bandStride * sizeof(Color));
  std::uint32_t* sumWords = scratch.as<std::uint32_t>() + kBandRows * bandStride;
  const ChannelSums sums{sumWords, sumWords + bandStride};

  const int end = rows.bottom * factor;
  for (int top = rows.top * factor; top < end; top += kBandRows) {
    const Band band{{top, std::min(top + kBandRows, end)}, scratch.as<Color>(), bandStride};
    painter_.paint(*frame_, batches_, band);
    for (int y = top; y < band.rows.bottom; ++y) {
      if (factor > 1) {
        if (y % factor == 0) std::fill_n(sumWords, kRowsOfSums * bandStride, 0);
        painter_.accumulate(band.row(y), width, sums);
        if (y % factor < factor - 1) continue;
        painter_.average(sums, factor, size().width, band.row(y));
      }
      finishRow(band.row(y), y / factor, color.row(y / factor));
    }
  }
}

void Renderer::finishRow(Color* row, int y, std::uint8_t* rgb) const {
  const Rect map = inset();
  if (y >= map.y && y < map.y + map.height) {
    std::copy_n(&minimap_.at(0, y - map.y), map.width, row + map.x);
  }
  painter_.packRgb(row, size().width, rgb);
}

void Renderer::render(const Shot& shot, const Planes& planes) {
  aim(shot);
  fill({0, size().height}, planes, scratch_);
}

Image Renderer::render(const Shot& shot) {
  Image image(size(), PixelFormat::Rgb8);
  render(shot, {planeOf(image)});
  return image;
}

}  // namespace gridcast::internal
