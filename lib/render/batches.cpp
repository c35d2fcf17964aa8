#include "render/batches.hpp"

#include "render/sampling.hpp"

namespace gridcast {
namespace {

/// A span looks at no more batches than this, so that deep stacks of sprites cost linear time.
constexpr std::size_t kSearchLength = 32;

/// Spans further apart than this many rows are quicker painted in two batches than in one.
constexpr int kWidestGap = 4;

/// Floor, wall and ceiling, and as many again. Growing the array costs a lone frame dearly.
constexpr std::size_t kUsualBatchesInGroup = 6;

bool belongsIn(const Batch& batch, const Span& span) {
  return batch.texture == span.texture && batch.kind == span.kind && batch.level == span.level &&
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
      for (const Span& span : frame.opaqueSpans(x)) add(frame, span, x, false, firstOpaque);
    }
    const std::size_t firstBlended = size();
    for (int x = group; x < end; ++x) {
      std::size_t from = firstBlended;  // Each must be painted after the one before it.
      for (const Span& span : frame.blendedSpans(x)) from = add(frame, span, x, true, from) + 1;
    }
  }
}

std::size_t Batches::add(const Frame& frame, const Span& span, int x, bool blended,
                         std::size_t from) {
  const int lane = x % kGroupWidth;
  const std::size_t end = std::min(size(), from + kSearchLength);
  std::size_t i = from;
  while (i < end && !(belongsIn(batches_[i], span) && lanes_[i].bottom[lane] == 0)) ++i;
  if (i == end) {
    i = size();
    batches_.push_back(
        {x - lane, span.rows, span.texture, span.kind, span.level, blended, span.height});
    lanes_.emplace_back();
  }

  Rows& rows = batches_[i].rows;
  rows = {std::min(rows.top, span.rows.top), std::max(rows.bottom, span.rows.bottom)};
  BatchLanes& lanes = lanes_[i];
  lanes.top[lane] = span.rows.top;
  lanes.bottom[lane] = span.rows.bottom;
  const World& world = frame.world();
  if (span.level) {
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
  return i;
}

}  // namespace gridcast
