#include "engine/render/batch_lights.hpp"

#include <algorithm>
#include <bit>
#include <new>

#include "base/simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/render/batch_lights.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engine/render/simd_stripe-inl.hpp"

// Each step gives, lane by lane, exactly what its counterpart in reference_light.cpp gives.
HWY_BEFORE_NAMESPACE();
namespace gridcast::internal::HWY_NAMESPACE {
namespace {

struct Floats3 {
  Floats x, y, z;
};

HWY_INLINE Floats3 splat3(Float3 point) { return {splat(point.x), splat(point.y), splat(point.z)}; }
HWY_INLINE Floats dot3(const Floats3& a, const Floats3& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

/// The SpanLines of a batch. A lane with no span has its first row after its last.
struct alignas(64) LineLanes {
  struct Three {
    Lanes<float> x, y, z;

    void set(int lane, Float3 point) {
      x[lane] = point.x;
      y[lane] = point.y;
      z[lane] = point.z;
    }
    [[nodiscard]] HWY_INLINE Floats3 load(int lane) const {
      return {hn::Load(kFloat, &x[lane]), hn::Load(kFloat, &y[lane]), hn::Load(kFloat, &z[lane])};
    }
  };
  Three origin, way, normal;
  Lanes<float> speed, shade, first, last;
};

struct Run {
  Floats first;
  Floats last;

  [[nodiscard]] HWY_INLINE bool isEmpty() const { return hn::AllTrue(kFloat, first > last); }
};

/// One vector's worth of a batch's lanes.
class Lines {
 public:
  Lines(const Lighting& lighting, const Batch& batch, const LineLanes& lanes, int lane)
      : origin_(lanes.origin.load(lane)),
        way_(lanes.way.load(lane)),
        speed_(hn::Load(kFloat, &lanes.speed[lane])),
        lanes_(lanes),
        lane_(lane),
        isLevel_(batch.orientation == Orientation::Level),
        drop_(lighting.dropTo(batch.height)),
        horizonRow_(lighting.horizonRow()) {}

  /// Fills in these lanes of the beam, and returns the rows that it reaches without shadows.
  HWY_INLINE Run aimBeam(const Lamp& lamp, Beam& beam) const {
    Run run{hn::Load(kFloat, &lanes_.first[lane_]), hn::Load(kFloat, &lanes_.last[lane_])};
    Floats3 gap = splat3(lamp.place);
    Floats along = splat(0.0F);
    Floats aside = splat(1.0F);
    if (!lamp.isSun) {
      gap = {gap.x - origin_.x, gap.y - origin_.y, gap.z - origin_.z};
      along = dot3(gap, way_);
      const Floats3 rest{gap.x - way_.x * along, gap.y - way_.y * along, gap.z - way_.z * along};
      aside = hn::Max(dot3(rest, rest), splat(kLeastSquareDistance));
      const Floats half = hn::Sqrt(hn::Max(splat(lamp.squareRadius) - aside, splat(0.0F)));
      keep(run, half - along, speed_);
      keep(run, half + along, splat(0.0F) - speed_);
    }
    const Floats facing = dot3(lanes_.normal.load(lane_), gap) *
                          hn::Load(kFloat, &lanes_.shade[lane_]) * splat(kRootScale);
    hn::Store(lamp.isSun ? splat(0.0F) : speed_, kFloat, &beam.speed[lane_]);
    hn::Store(along, kFloat, &beam.along[lane_]);
    hn::Store(aside, kFloat, &beam.aside[lane_]);
    hn::Store(facing, kFloat, &beam.facing[lane_]);
    run.last = hn::IfThenElse(facing > splat(0.0F), run.last, splat(-1.0F));
    return within(run, lamp.shadows->bounds());
  }

  [[nodiscard]] HWY_INLINE Run within(Run run, std::span<const HalfSpace> halves) const {
    for (std::size_t i = 0; i < halves.size(); ++i) {
      const Floats3 normal = splat3(halves[i].normal);
      keep(run, dot3(normal, origin_) + splat(halves[i].offset), dot3(normal, way_) * speed_);
      if (i % 4 == 2 && run.isEmpty()) break;
    }
    return run;
  }

 private:
  HWY_INLINE void keep(Run& run, Floats offset, Floats slope) const {
    const Floats constant = isLevel_ ? slope * splat(std::abs(drop_)) : offset;
    const Floats perRow = isLevel_ ? (drop_ > 0 ? offset : splat(0.0F) - offset) : slope;
    const auto falls = perRow < splat(0.0F);
    const Floats edge =
        splat(horizonRow_) - constant / hn::IfThenElse(falls, hn::Min(perRow, splat(-kLeastSlope)),
                                                       hn::Max(perRow, splat(kLeastSlope)));
    run.first = hn::IfThenElse(falls, run.first, hn::Max(run.first, edge));
    run.last = hn::IfThenElse(falls, hn::Min(run.last, edge), run.last);
  }

  Floats3 origin_;
  Floats3 way_;
  Floats speed_;
  const LineLanes& lanes_;
  int lane_;
  bool isLevel_;
  float drop_;
  float horizonRow_;
};

/// Sets or clears a run's rows in the masks of the bands from `firstBand` on.
template <bool kIsLit>
HWY_INLINE void mark(const Run& run, int firstBand, RowMasks* masks, int lane) {
  constexpr float kBelowAll = 1 << 20;
  const Floats first = hn::Ceil(hn::Min(run.first, splat(kBelowAll)));
  const Floats last = hn::Floor(hn::Max(run.last, splat(-1.0F)));
  const Ints top = hn::ConvertTo(kInt, hn::IfThenElse(first > last, splat(kBelowAll), first));
  const Ints bottom = hn::ConvertTo(kInt, hn::IfThenZeroElse(first > last, last + splat(1.0F)));
  const auto rowsAbove = [](Ints count) HWY_ATTR {
    const Ints shift = hn::Min(hn::Max(count, splat(0)), splat(kBandRows - 1));
    return choose(count > splat(kBandRows - 1), splat(~0U),
                  (splat(1U) << hn::BitCast(kWord, shift)) - splat(1U));
  };
  const int end = hn::GetLane(hn::MaxOfLanes(kInt, bottom));
  for (int band = hn::GetLane(hn::MinOfLanes(kInt, top)) / kBandRows; band * kBandRows < end;
       ++band) {
    const Ints start = splat(band * kBandRows);
    const Words rows = hn::AndNot(rowsAbove(top - start), rowsAbove(bottom - start));
    std::uint32_t* mask = &masks[band - firstBand].lanes[lane];
    hn::Store(kIsLit ? rows : hn::AndNot(rows, hn::Load(kWord, mask)), kWord, mask);
  }
}

/// A value for each vector of a group.
template <class T>
using PerVector = Slots<T, kGroupWidth / kLanes>;

/// Returns false if the lamp shines on no lane.
HWY_FLATTEN bool shine(const PerVector<Lines>& lines, const Lamp& lamp, const Sector& sector,
                       Beam& beam, BatchLights& out) {
  PerVector<Run> lit;
  std::uint32_t litVectors = 0;
  for (int i = 0; i < kGroupWidth / kLanes; ++i) {
    new (&lit[i]) Run(lines[i].aimBeam(lamp, beam));
    if (!lit[i].isEmpty()) litVectors |= 1U << i;
  }
  if (litVectors == 0) return false;
  out.masks.resize(beam.firstMask + beam.bands.count());
  RowMasks* const masks = &out.masks[beam.firstMask];
  for (std::uint32_t left = litVectors; left != 0; left &= left - 1) {
    const int i = std::countr_zero(left);
    mark<true>(lit[i], beam.bands.top, masks, i * kLanes);
  }
  lamp.shadows->forEachShadow(sector, [&](std::span<const HalfSpace> shadow) HWY_ATTR {
    for (std::uint32_t left = litVectors; left != 0; left &= left - 1) {
      const int i = std::countr_zero(left);
      const Run dark = lines[i].within(lit[i], shadow);
      if (dark.isEmpty()) continue;
      mark<false>(dark, beam.bands.top, masks, i * kLanes);
      // A lane that is wholly dark needs no more shadows.
      lit[i].last = hn::IfThenElse(hn::And(dark.first == lit[i].first, dark.last == lit[i].last),
                                   splat(-1.0F), lit[i].last);
      if (lit[i].isEmpty()) litVectors &= ~(1U << i);
    }
    return litVectors != 0;
  });
  return litVectors != 0;
}

/// Also returns a sector that holds all the spans.
Sector fillLines(const Lighting& lighting, const Lanes<const Span*>& spans, LineLanes& lanes) {
  std::array<Sector, kGroupWidth> sectors;
  std::size_t count = 0;
  for (int lane = 0; lane < kGroupWidth; ++lane) {
    const Span* span = spans[lane];
    const SpanLine line = span != nullptr ? lighting.lineOf(*span) : SpanLine{};
    lanes.origin.set(lane, line.origin);
    lanes.way.set(lane, line.way);
    lanes.normal.set(lane, line.normal);
    lanes.speed[lane] = line.speed;
    lanes.shade[lane] = line.shade;
    lanes.first[lane] = span != nullptr ? static_cast<float>(span->rows.top) : 0;
    lanes.last[lane] = span != nullptr ? static_cast<float>(span->rows.bottom - 1) : -1;
    if (span != nullptr) sectors[count++] = lighting.sectorOf(*span);
  }
  Sector all = sectors[count / 2];
  for (const Sector& one : std::span(sectors).first(count)) {
    const Vec2 turn = one.direction - all.direction;
    all = {all.direction, std::min(all.near, one.near), std::max(all.far, one.far),
           std::max(all.spread, std::abs(turn.x) + std::abs(turn.y))};
  }
  return all;
}

void addBeams(const Lighting& lighting, const Batch& batch, const Lanes<const Span*>& spans,
              BatchLights& out) {
  LineLanes lanes;
  const Sector whole = fillLines(lighting, spans, lanes);
  PerVector<Lines> lines;
  for (int lane = 0; lane < kGroupWidth; lane += kLanes)
    new (&lines[lane / kLanes]) Lines(lighting, batch, lanes, lane);
  const Rows bands{batch.rows.top / kBandRows, (batch.rows.bottom - 1) / kBandRows + 1};
  for (const Lamp& lamp : lighting.lamps()) {
    const auto sector = lamp.reach(whole);
    if (!sector) continue;
    Beam beam{.gain = lamp.gain,
              .inverseSquareRadius = lamp.inverseSquareRadius,
              .bands = bands,
              .firstMask = out.masks.size()};
    if (shine(lines, lamp, *sector, beam, out)) {
      out.beams.push_back(beam);
    } else {
      out.masks.resize(beam.firstMask);
    }
  }
}

}  // namespace
}  // namespace gridcast::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridcast::internal {

void BatchLights::gather(const Lighting& lighting, const Batches& source, Simd simd) {
  batches.clear();
  beams.clear();
  masks.clear();
  for (const Batch& batch : source.all()) {
    BatchLight& light = batches.emplace_back();
    Lanes<const Span*> spans;
    for (int lane = 0; lane < kGroupWidth; ++lane) spans[lane] = source.spanOf(batch, lane);
    light.firstBeam = beams.size();
    if (Lighting::takesLamps(batch.kind) && !lighting.lamps().empty())
      GRIDCAST_DISPATCH(addBeams, simd)(lighting, batch, spans, *this);
    light.endBeam = beams.size();
    light.isNeutral = light.firstBeam == light.endBeam;
    for (int lane = 0; lane < kGroupWidth; ++lane) {
      if (spans[lane] == nullptr) continue;
      const Gain base = lighting.baseOf(*spans[lane]);
      for (std::size_t c = 0; c < base.size(); ++c) light.base[c][lane] = base[c];
      light.isNeutral = light.isNeutral && base == Gain{1, 1, 1};
    }
  }
}

}  // namespace gridcast::internal
#endif
