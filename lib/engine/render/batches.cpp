#include "engine/render/batches.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>

#include "base/core/limits.hpp"
#include "engine/render/sampling.hpp"

namespace gridcast::internal {

namespace {

static_assert(limits::kFrameSide <= INT16_MAX);

/// A span looks at no more batches than this, so that the cost is linear in the spans.
constexpr std::size_t kSearchLength = 16;

constexpr std::uint32_t kNoBatch = UINT32_MAX;

/// Spans further apart than this many rows are quicker painted in two batches than in one.
constexpr int kWidestGap = 4;

/// Taller batches are quicker with one texture each, since they can then keep rows of texels.
constexpr int kTallestMixed = 24;

}  // namespace

// Defined here, so that making one does not clear it. That would cost a small frame a twentieth.
CoverLanes::CoverLanes() = default;
UprightLanes::UprightLanes() = default;
FootprintLanes::FootprintLanes() = default;
LevelLanes::LevelLanes() = default;

class Batches::Grouper {
 public:
  Grouper(const Frame& frame, Batches& out) : frame_(frame), world_(frame.world()), out_(out) {}

  void add(Columns group) {
    group_ = group;
    out_.levelSizes_.clear();
    const std::size_t first = count();
    addOpaque();
    for (std::size_t batch = first; batch < count(); ++batch) {
      if (out_.batches_[batch].texture == kNoTexture) addMasks(batch);
    }
    addBlended();
  }

 private:
  [[nodiscard]] std::size_t count() const { return out_.batches_.size(); }

  /// Neighbouring columns mostly have the same spans in the same order. So the batches of a group
  /// form a list in that order, and a span first tries the one after that of the span before it.
  [[gnu::flatten]] void addOpaque() {
    const std::size_t first = count();
    std::uint32_t head = kNoBatch;
    for (int lane = 0; lane < group_.right - group_.left; ++lane) {
      std::uint32_t last = kNoBatch;
      for (const Span& span : frame_.opaqueSpans(group_.left + lane)) {
        std::uint32_t batch = last == kNoBatch ? head : out_.batches_[last].follower;
        if (batch == kNoBatch || !hasRoom(batch, span, lane))
          batch = search(span, lane, first, last, head);
        put(span, lane, batch);
        last = batch;
      }
    }
  }

  /// A batch from `first` on that has room: one that soon follows `last`, one of the newest, or a
  /// new one, which then follows `last`.
  [[gnu::noinline]] std::uint32_t search(const Span& span, int lane, std::size_t first,
                                         std::uint32_t last, std::uint32_t& head) {
    const std::uint32_t next = last == kNoBatch ? head : out_.batches_[last].follower;
    std::uint32_t batch = next;
    for (std::size_t tries = 0; tries < kSearchLength && batch != kNoBatch; ++tries) {
      if (hasRoom(batch, span, lane)) return batch;
      batch = out_.batches_[batch].follower;
    }
    const std::size_t oldest = count() - std::min(count() - first, kSearchLength);
    for (batch = count(); lane > 0 && batch > oldest; --batch) {
      if (hasRoom(batch - 1, span, lane)) return batch - 1;
    }
    batch = open(span, Pass::Opaque);
    out_.batches_[batch].follower = next;
    return (last == kNoBatch ? head : out_.batches_[last].follower) = batch;
  }

  void addMasks(std::size_t index) {
    Batch& batch = out_.batches_[index];
    batch.mapping = out_.masks_.open(batch.rows);
    const auto levelLanesOf = [this](TextureId texture) {
      return static_cast<std::uint32_t>(levelLanesFor(texture));
    };
    for (int lane = 0; lane < kGroupWidth; ++lane) {
      const Span* span = out_.spanOf(batch, lane);
      if (span == nullptr) continue;
      for (const LevelRun& run : frame_.runsOf(*span, group_.left + lane))
        out_.masks_.add(run, lane, levelLanesOf);
    }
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

  [[nodiscard]] bool hasRoom(std::size_t index, const Span& span, int lane) const {
    const Batch& batch = out_.batches_[index];
    return batch.kind == span.kind && batch.orientation == span.orientation &&
           batch.height == span.height && intersect(batch.rows, span.rows).count() >= -kWidestGap &&
           out_.covers_[index].bottom[lane] == 0 &&
           (batch.texture == span.texture || canMix(batch, span));
  }

  [[nodiscard]] bool canMix(const Batch& batch, const Span& span) const {
    if (span.isLevel() || world_.filter != Filter::Nearest ||
        std::max(batch.rows.count(), span.rows.count()) > kTallestMixed)
      return false;
    const Texture& first = world_.textures[batch.texture];
    const Texture& other = world_.textures[span.texture];
    return first.size() == other.size() && first.sheet().width() == other.sheet().width();
  }

  std::size_t open(const Span& span, Pass pass) {
    std::size_t mapping = 0;
    if (!span.isLevel()) {
      mapping = out_.uprights_.size();
      out_.uprights_.emplace_back();
      if (world_.filter != Filter::Nearest) out_.footprints_.emplace_back();
    } else if (!span.isTiled()) {
      mapping = levelLanesFor(span.texture);
    }
    out_.covers_.emplace_back();
    out_.batches_.push_back({group_.left, span.rows, span.texture, span.kind, span.orientation,
                             pass, false, static_cast<std::uint32_t>(mapping), 0, span.height});
    return count() - 1;
  }

  std::size_t levelLanesFor(TextureId id) {
    const Texture& texture = world_.textures[id];
    const Size size = world_.filter == Filter::Nearest ? Size{} : texture.size();
    std::vector<Size>& sizes = out_.levelSizes_;
    const auto known = std::find(sizes.begin(), sizes.end(), size);
    if (known != sizes.end()) return out_.levels_.size() - (sizes.end() - known);
    sizes.push_back(size);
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
    cover.spans[lane] = static_cast<std::uint32_t>(&span - out_.spans_);
    if (span.isLevel()) return;
    UprightLanes& lanes = out_.uprights_[batch.mapping];
    lanes.u[lane] = span.mapping.u;
    lanes.vAtHorizon[lane] = span.mapping.vAtHorizon;
    lanes.vPerRow[lane] = span.mapping.vPerRow;
    lanes.vAtTop[lane] = span.mapping.vAtTop;
    lanes.fog[lane] =
        static_cast<std::uint32_t>(fogWeight(world_.fog, span.depth, span.orientation));
    if (span.texture != batch.texture) batch.isMixed = true;
    if (world_.filter == Filter::Nearest) return;
    FootprintLanes& sizes = out_.footprints_[batch.mapping];
    sizes.footprint[lane] = span.mapping.footprint;
    sizes.uPerColumn[lane] = span.mapping.uPerColumn;
    if (world_.filter == Filter::Crisp)
      sizes.recession[lane] = recessionOf(span, frame_.column(group_.left + lane));
  }

  const Frame& frame_;
  const World& world_;
  Batches& out_;
  Columns group_;
};

void Batches::regroup(const Frame& frame, Columns section) {
  spans_ = frame.opaqueSpans(section.left).data();
  batches_.clear();
  covers_.clear();
  uprights_.clear();
  footprints_.clear();
  levels_.clear();
  masks_.clear();
  Grouper grouper(frame, *this);
  for (int left = section.left; left < section.right; left += kGroupWidth)
    grouper.add({left, std::min(left + kGroupWidth, section.right)});
  listByBand(frame.size().height);
}

void Batches::listByBand(int height) {
  const auto forEachBand = [](const Batch& batch, auto visit) {
    for (int band = batch.rows.top / kBandRows; band * kBandRows < batch.rows.bottom; ++band)
      visit(band);
  };
  // A counting sort. Each band's start is one place further on until its batches have been added.
  bandStarts_.assign((height + kBandRows - 1) / kBandRows + 2, 0);
  for (const Batch& batch : batches_)
    forEachBand(batch, [&](int band) { ++bandStarts_[band + 2]; });
  std::partial_sum(bandStarts_.begin(), bandStarts_.end(), bandStarts_.begin());
  byBand_.resize(bandStarts_.back());
  for (std::uint32_t i = 0; i < batches_.size(); ++i)
    forEachBand(batches_[i], [&](int band) { byBand_[bandStarts_[band + 1]++] = i; });
}

}  // namespace gridcast::internal
