#include "engine/render/renderer.hpp"

#include <algorithm>
#include <cassert>

#include "engine/render/overhead.hpp"
#include "engine/render/reference_painter.hpp"
#include "engine/render/surface_planes.hpp"

namespace gridcast::internal {
namespace {

void paintPlainly(const Section& /*unused*/, BandRows& shared, const Band& band) {
  reference::paint(shared.frame(), shared.lighting(), band);
}

constexpr Painter kReferencePainter{Simd::Reference,    paintPlainly,    reference::accumulate,
                                    reference::average, reference::pack, nullptr};

int endOfBand(int row) { return (row / kBandRows + 1) * kBandRows; }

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

void Renderer::aim(const Shot& shot, const Threads& threads) {
  if (!table_ || table_->fov() != shot.fov) table_ = std::make_unique<RayTable>(lens_, shot.fov);
  if (frame_) {
    frame_->recast(*table_, shot, threads);
  } else {
    frame_.emplace(world_, *table_, shot, threads);
  }
  if (needsLighting(world_)) lighting_ = std::make_unique<Lighting>(*frame_, shot, threads);
  sections_.resize(frame_->sectionCount());
  if (painter_.target != Simd::Reference) {
    threads.forEach(frame_->sectionCount(), [this](int i, int /*worker*/) {
      Section& section = sections_[i];
      section.batches.regroup(*frame_, frame_->section(i));
      if (lighting_) section.lights.gather(*lighting_, section.batches, painter_.target);
    });
  }
  if (lens_.minimap) minimap_ = toImage(drawMinimap(world_, lens_, shot), PixelFormat::Rgb8);
}

Rect Renderer::inset() const {
  const int margin = std::min(size().width, size().height) / 40;
  return {margin, margin, minimap_.size().width, minimap_.size().height};
}

void Renderer::fill(Rows rows, const Planes& planes, Buffer& scratch) const {
  assert(frame_ && rows.top >= 0 && rows.bottom <= size().height);
  if (planes.color) {
    if (lens_.supersample == 1) {
      paint(rows, planes.color, scratch);
    } else {
      paintSupersampled(rows, planes.color, scratch);
    }
    paintMinimap(rows, planes.color);
  }
  if (planes.depth || planes.labels || planes.ids || planes.faces) survey(rows, planes, scratch);
}

void Renderer::survey(Rows rows, const Planes& planes, Buffer& scratch) const {
  // With supersampling only some of the columns count, which leaves little for vectors to gain.
  if (painter_.survey == nullptr || lens_.supersample > 1)
    return fillSurfacePlanes(*frame_, rows, planes);
  scratch.reset(sizeof(SurfaceTile));
  for (int top = rows.top; top < rows.bottom; top = endOfBand(top)) {
    const Rows band{top, std::min(endOfBand(top), rows.bottom)};
    BandRows shared(*frame_, nullptr, band);
    for (int i = 0; i < frame_->sectionCount(); ++i)
      painter_.survey(sections_[i].batches, shared, band, frame_->section(i), planes,
                      *scratch.as<SurfaceTile>());
  }
}

void Renderer::paint(Rows rows, const Plane<std::uint8_t>& color, Buffer& scratch) const {
  scratch.reset(sizeof(Color) * kBandRows * kSectionWidth);
  for (int top = rows.top; top < rows.bottom; top = endOfBand(top)) {
    const Rows band{top, std::min(endOfBand(top), rows.bottom)};
    BandRows shared(*frame_, lighting_.get(), band);
    for (int i = 0; i < frame_->sectionCount(); ++i) {
      const Band part{band, frame_->section(i), scratch.as<Color>(), kSectionWidth};
      painter_.paint(sections_[i], shared, part);
      painter_.pack(part, color);
    }
  }
}

void Renderer::paintSupersampled(Rows rows, const Plane<std::uint8_t>& color,
                                 Buffer& scratch) const {
  const int factor = lens_.supersample;
  const int width = frame_->size().width;
  const std::ptrdiff_t stride = strideFor(width);
  constexpr int kRowsOfSums = 2;
  scratch.reset((kBandRows + kRowsOfSums) * stride * sizeof(Color));
  std::uint32_t* sumWords = scratch.as<std::uint32_t>() + kBandRows * stride;
  const ChannelSums sums{sumWords, sumWords + stride};

  const int end = rows.bottom * factor;
  for (int top = rows.top * factor; top < end; top = endOfBand(top)) {
    const Band band{{top, std::min(endOfBand(top), end)}, {0, width}, scratch.as<Color>(), stride};
    BandRows shared(*frame_, lighting_.get(), band.rows);
    for (int i = 0; i < frame_->sectionCount(); ++i) {
      const Columns section = frame_->section(i);
      painter_.paint(sections_[i], shared,
                     {band.rows, section, band.at(section.left, top), stride});
    }
    for (int y = top; y < band.rows.bottom; ++y) {
      Color* row = band.at(0, y);
      if (y % factor == 0) std::fill_n(sumWords, kRowsOfSums * stride, 0);
      painter_.accumulate(row, width, sums);
      if (y % factor < factor - 1) continue;
      painter_.average(sums, factor, size().width, row);
      painter_.pack({{y / factor, y / factor + 1}, {0, size().width}, row}, color);
    }
  }
}

void Renderer::paintMinimap(Rows rows, const Plane<std::uint8_t>& color) const {
  const Rect map = inset();
  rows = intersect(rows, {map.y, map.y + map.height});
  for (int y = rows.top; y < rows.bottom; ++y)
    std::copy_n(minimap_.row(y - map.y), minimap_.rowBytes(),
                color.row(y) + std::ptrdiff_t{3} * map.x);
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
