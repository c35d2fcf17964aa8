#include "engine/render/frame.hpp"

#include <algorithm>
#include <cassert>
#include <memory>
#include <optional>

#include "engine/render/span_builder.hpp"

namespace gridcast::internal {
namespace {

[[maybe_unused]] bool coverEachRowOnce(std::span<const Span> spans, int height) {
  std::vector<int> covers(height);
  for (const Span& span : spans) {
    for (int row = span.rows.top; row < span.rows.bottom; ++row) ++covers.at(row);
  }
  return std::count(covers.begin(), covers.end(), 1) == height;
}

/// Wide strips interpolate each wall's depth on its own, which can put two of them out of order.
[[maybe_unused]] bool runFromFarToNear(std::span<const Span> spans, const RayTable& table) {
  constexpr double kRounding = 1 + 1e-9;
  return table.stripCount() < table.size().width ||
         std::is_sorted(spans.begin(), spans.end(),
                        [](const Span& a, const Span& b) { return a.depth > b.depth * kRounding; });
}

}  // namespace

struct Frame::Worker {
  SpanScratch scratch;
  std::optional<SpanBuilder> builder;  ///< Of no use once its shot has been cast.
};

Frame::Frame(Frame&& other) noexcept = default;
Frame& Frame::operator=(Frame&& other) noexcept = default;
Frame::~Frame() = default;

Frame::Frame(const World& world, const RayTable& table, const Shot& shot, const Threads& threads)
    : world_(&world), camera_(table, shot.pose, world.wallHeight) {
  recast(table, shot, threads);
}

void Frame::recast(const RayTable& table, const Shot& shot, const Threads& threads) {
  camera_ = Camera(table, shot.pose, world_->wallHeight);
  columns_.resize(size().width);
  sections_.resize((size().width + kSectionWidth - 1) / kSectionWidth);
  const Geometry geometry(*world_, shot);
  workers_.resize(threads.count());
  for (const std::unique_ptr<Worker>& worker : workers_) {
    if (worker) worker->builder.reset();
  }
  threads.forEach(sectionCount(), [&](int i, int index) {
    if (!workers_[index]) workers_[index] = std::make_unique<Worker>();
    auto& [scratch, builder] = *workers_[index];
    if (!builder) builder.emplace(geometry, shot, camera_, scratch);
    builder->build(section(i), columns_, sections_[i]);
  });
  for (int x = 0; x < size().width; ++x) {
    assert(coverEachRowOnce(opaqueSpans(x), size().height));
    assert(runFromFarToNear(blendedSpans(x), table));
  }
}

}  // namespace gridcast::internal
