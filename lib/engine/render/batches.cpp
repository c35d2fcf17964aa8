#include "engine/render/batches.hpp"

#include <algorithm>
#include <cassert>

#include "base/core/limits.hpp"
#include "engine/render/sampling.hpp"

namespace gridcast::internal {

namespace {

static_assert(limits::kFrameSide <= INT16_MAX);

/// A span looks at no more batches than this, so that the cost is linear in the spans.
constexpr std::size_t kSearchLength = 32;

/// So few spans in a group seldom make more batches than that, in whatever order they come.
constexpr std::size_t kMostUnsorted = kGroupWidth * kSearchLength / 2;

/// Spans further apart than this many rows are quicker painted in two batches than in one.
constexpr int kWidestGap = 4;

bool belongsIn(const Batch& batch, const Span& span) {
  return batch.texture == span.texture && batch.kind == span.kind &&
         batch.orientation == span.orientation && batch.height == span.height &&
         intersect(batch.rows, span.rows).count() >= -kWidestGap;
}

}  // namespace

class Batches::Grouper {
 public:
  Grouper(const Frame& frame, Batches& out) : frame_(frame), world_(frame.world()), out_(out) {}

  void add(Columns group) {
    group_ = group;
    levelSizes_.clear();
    addOpaque();
    addBlended();
  }

 private:
  struct LaneSpan {
    int top;
    int lane;
    const Span* span;
  };

  [[nodiscard]] std::size_t count() const { return out_.batches_.size(); }

  void addOpaque() {
    const std::size_t first = count();
    std::size_t spans = 0;
    for (int x = group_.left; x < group_.right; ++x) spans += frame_.opaqueSpans(x).size();
    if (spans <= kMostUnsorted)
      return forEachOpaque([&](const Span& span, int lane) { place(span, lane, first); });

    // Taken from the top down, a span finds its neighbours among the newest batches.
    sorted_.clear();
    forEachOpaque([&](const Span& span, int lane) {
      sorted_.push_back({span.rows.top, lane, &span});
    });
    std::stable_sort(sorted_.begin(), sorted_.end(),
                     [](const LaneSpan& a, const LaneSpan& b) { return a.top < b.top; });
    for (const auto& [top, lane, span] : sorted_) place(*span, lane, first);
  }

  template <class Visit>
  void forEachOpaque(Visit visit) const {
    for (int x = group_.left; x < group_.right; ++x) {
      for (const Span& span : frame_.opaqueSpans(x)) visit(span, x - group_.left);
    }
  }

  /// Puts an opaque span into the newest batch from `first` on that has room, or into a new one.
  void place(const Span& span, int lane, std::size_t first) {
    const std::size_t oldest = count() - std::min(count() - first, kSearchLength);
    std::size_t batch = count();
    while (batch > oldest && !hasRoom(batch - 1, span, lane)) --batch;
    put(span, lane, batch > oldest ? batch - 1 : open(span, Pass::Opaque));
  }

  void addBlended() {
    const std::size_t first = count();
    for (int lane = 0; lane < group_.right - group_.left; ++lane) {
      std::size_t batch = first;
      for (const Span& span : frame_.blendedSpans(group_.left + lane)) {
        const std::size_t end = std::min(count(), batch + kSearchLength);
        while (batch < end && !hasRoom(batch, span, lane)) ++batch;
        if (batch == end) batch = open(span, Pass::Blended);
        put(span, lane, batch++);  // The next span is nearer, so it must be painted later.
      }
    }
  }

  [[nodiscard]] bool hasRoom(std::size_t batch, const Span& span, int lane) const {
    return out_.covers_[batch].bottom[lane] == 0 && belongsIn(out_.batches_[batch], span);
  }

  std::size_t open(const Span& span, Pass pass) {
    const std::size_t mapping = span.isLevel() ? levelLanesFor(span) : out_.uprights_.size();
    if (!span.isLevel()) out_.uprights_.emplace_back();
    out_.covers_.emplace_back();
    out_.spans_.emplace_back();
    out_.batches_.push_back({group_.left, span.rows, span.texture, span.kind, span.orientation,
                             pass, static_cast<std::uint32_t>(mapping), span.height});
    return count() - 1;
  }

  std::size_t levelLanesFor(const Span& span) {
    const Texture& texture = world_.textures[span.texture];
    const Size size = world_.filter == Filter::Nearest ? Size{} : texture.size();
    const auto known = std::find(levelSizes_.begin(), levelSizes_.end(), size);
    if (known != levelSizes_.end()) return out_.levels_.size() - (levelSizes_.end() - known);
    levelSizes_.push_back(size);
    LevelLanes& lanes = out_.levels_.emplace_back();
    for (int lane = 0; lane < kGroupWidth; ++lane) {
      const int x = std::min(group_.left + lane, group_.right - 1);
      const LevelMapping mapping(world_, frame_.column(x), texture);
      lanes.uPerDepth[lane] = mapping.uPerDepth;
      lanes.vPerDepth[lane] = mapping.vPerDepth;
      lanes.texelsAlong[lane] = mapping.texelsAlong;
      lanes.texelsAcross[lane] = mapping.texelsAcross;
      if (world_.filter != Filter::Crisp) continue;
      const LevelSpacing spacing(world_, frame_.column(x));
      lanes.uSpacing[lane] = spacing.u;
      lanes.vSpacing[lane] = spacing.v;
    }
    return out_.levels_.size() - 1;
  }

  void put(const Span& span, int lane, std::size_t index) {
    Batch& batch = out_.batches_[index];
    CoverLanes& cover = out_.covers_[index];
    assert(!span.rows.empty() && cover.bottom[lane] == 0);
    batch.rows = {std::min(batch.rows.top, span.rows.top),
                  std::max(batch.rows.bottom, span.rows.bottom)};
    cover.top[lane] = static_cast<std::int16_t>(span.rows.top);
    cover.bottom[lane] = static_cast<std::int16_t>(span.rows.bottom);
    out_.spans_[index][lane] = &span;
    if (span.isLevel()) return;
    UprightLanes& lanes = out_.uprights_[batch.mapping];
    lanes.u[lane] = span.mapping.u;
    lanes.vAtHorizon[lane] = span.mapping.vAtHorizon;
    lanes.vPerRow[lane] = span.mapping.vPerRow;
    lanes.vAtTop[lane] = span.mapping.vAtTop;
    lanes.fog[lane] =
        static_cast<std::uint32_t>(fogWeight(world_.fog, span.depth, span.orientation));
    if (world_.filter == Filter::Nearest) return;
    lanes.footprint[lane] = span.mapping.footprint;
    lanes.uPerColumn[lane] = span.mapping.uPerColumn;
    if (world_.filter == Filter::Crisp)
      lanes.recession[lane] = recessionOf(span, frame_.column(group_.left + lane));
  }

  const Frame& frame_;
  const World& world_;
  Batches& out_;
  Columns group_;
  std::vector<LaneSpan> sorted_;
  std::vector<Size> levelSizes_;  ///< What the newest level lanes, those of this group, are for.
};

void Batches::regroup(const Frame& frame, Columns section) {
  batches_.clear();
  covers_.clear();
  spans_.clear();
  uprights_.clear();
  levels_.clear();
  Grouper grouper(frame, *this);
  for (int left = section.left; left < section.right; left += kGroupWidth)
    grouper.add({left, std::min(left + kGroupWidth, section.right)});
}

}  // namespace gridcast::internal
