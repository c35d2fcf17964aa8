#include "render/batches.hpp"

#include "render/sampling.hpp"

#include <cassert>

namespace gridcast::internal {
namespace {

/// A span looks at no more batches than this, so that deep stacks of sprites cost linear time.
constexpr std::size_t kSearchLength = 32;

/// Spans further apart than this many rows are quicker painted in two batches than in one.
constexpr int kWidestGap = 4;

/// Floor, wall and ceiling, and as many again. Growing the array costs a lone frame dearly.
constexpr std::size_t kUsualBatchesInGroup = 6;

bool belongsIn(const Batch& batch, const Span& span) {
  return batch.texture == span.texture && batch.kind == span.kind && batch.stance == span.stance &&
         batch.height == span.height && intersect(batch.rows, span.rows).count() >= -kWidestGap;
}

}  // namespace

void Batches::regroup(const Frame& frame) {
  batches_.clear();
  lanes_.clear();
  lanes_.reserve(kUsualBatchesInGroup * (frame.size().width / kGroupWidth + 1));
  for (int group = 0; group < frame.size().width; group += kGroupWidth) {
    const int end = std::min(group + kGroupWidth, frame.size().width);
    const std::size_t firstOpaque = size();
    for (int x = group; x < end; ++x) {
      for (const Span& span : frame.opaqueSpans(x))
        put(frame, span, x, batchFor(span, x, Pass::Opaque, firstOpaque));
    }
    const std::size_t firstBlended = size();
    for (int x = group; x < end; ++x) {
      std::size_t earliest = firstBlended;
      for (const Span& span : frame.blendedSpans(x)) {
        const std::size_t batch = batchFor(span, x, Pass::Blended, earliest);
        put(frame, span, x, batch);
        earliest = batch + 1;  // The next span is nearer, so it must be painted later.
      }
    }
  }
}

std::size_t Batches::batchFor(const Span& span, int x, Pass pass, std::size_t earliest) {
  const int lane = x % kGroupWidth;
  for (std::size_t i = earliest; i < std::min(size(), earliest + kSearchLength); ++i) {
    if (belongsIn(batches_[i], span) && lanes_[i].bottom[lane] == 0) return i;
  }
  batches_.push_back(
      {x - lane, span.rows, span.texture, span.kind, span.stance, pass, span.height});
  lanes_.emplace_back();
  return size() - 1;
}

void Batches::put(const Frame& frame, const Span& span, int x, std::size_t batch) {
  const int lane = x % kGroupWidth;
  BatchLanes& lanes = lanes_[batch];
  assert(!span.rows.empty() && lanes.bottom[lane] == 0);  // A bottom of 0 marks a free lane.
  Rows& rows = batches_[batch].rows;
  rows = {std::min(rows.top, span.rows.top), std::max(rows.bottom, span.rows.bottom)};
  lanes.top[lane] = span.rows.top;
  lanes.bottom[lane] = span.rows.bottom;
  const World& world = frame.world();
  if (span.isLevel()) {
    const LevelMapping mapping(world, frame.column(x), world.textures[span.texture]);
    lanes.level.uPerDepth[lane] = mapping.uPerDepth;
    lanes.level.vPerDepth[lane] = mapping.vPerDepth;
    lanes.level.texelsAlong[lane] = mapping.texelsAlong;
    lanes.level.texelsAcross[lane] = mapping.texelsAcross;
  } else {
    lanes.upright.u[lane] = span.mapping.u;
    lanes.upright.vAtHorizon[lane] = span.mapping.vAtHorizon;
    lanes.upright.vPerRow[lane] = span.mapping.vPerRow;
    lanes.upright.vAtTop[lane] = span.mapping.vAtTop;
    lanes.upright.footprint[lane] = span.mapping.footprint;
    lanes.upright.fog[lane] = static_cast<std::uint32_t>(fogWeight(world.fog, span.depth));
  }
}

}  // namespace gridcast::internal
