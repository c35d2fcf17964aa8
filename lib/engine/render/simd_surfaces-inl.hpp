// Fills the planes other than the colour on vectors, exactly as surface_planes.cpp does.

// Highway includes this once for each target.
#if defined(GRIDCAST_SIMD_SURFACES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDCAST_SIMD_SURFACES_INL
#undef GRIDCAST_SIMD_SURFACES_INL
#else
#define GRIDCAST_SIMD_SURFACES_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

#include "engine/render/simd_painter.hpp"
#include "engine/render/simd_sampler-inl.hpp"
#include "engine/render/surface_planes.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridcast::internal::HWY_NAMESPACE {

constexpr hn::CappedTag<double, kGroupWidth> kDouble;
constexpr int kDoubleLanes = static_cast<int>(hn::MaxLanes(kDouble));
using Doubles = decltype(hn::Zero(kDouble));

HWY_INLINE Doubles splat(double value) { return hn::Set(kDouble, value); }

/// Rounds the values to `T`, and stores them in `words` from `lane` on.
template <class T>
HWY_INLINE void storeAs(Doubles values, Words& words, int lane) {
  constexpr hn::Rebind<T, decltype(kDouble)> kNarrow;
  constexpr hn::Rebind<std::uint32_t, decltype(kDouble)> kNarrowWord;
  hn::StoreU(hn::BitCast(kNarrowWord, hn::DemoteTo(kNarrow, values)), kNarrowWord,
             reinterpret_cast<std::uint32_t*>(&words) + lane);
}

/// The index of the cell at a position along one axis, as `World::cellAt` gives it on the map.
HWY_INLINE Doubles cellIndexOf(Doubles position, double cellSize, double inverseCellSize) {
  const Doubles line = hn::Round(position * splat(inverseCellSize));
  return line - hn::IfThenElseZero(position < line * splat(cellSize), splat(1.0));
}

/// Works out one section of one band in scratch memory, and then copies it to the planes.
class Survey {
 public:
  Survey(const Batches& batches, BandRows& shared, Columns columns, const Planes& planes,
         SurfaceTile& tile)
      : batches_(batches),
        shared_(shared),
        frame_(shared.frame()),
        columns_(columns),
        planes_(planes),
        tile_(tile) {
    const int padded = (columns.right - columns.left + kGroupWidth - 1) / kGroupWidth * kGroupWidth;
    for (int i = 0; i < padded; ++i) {
      const int x = std::min(columns.left + i, columns.right - 1);
      xPerDepth_[i] = frame_.column(x).perDepth.x;
      yPerDepth_[i] = frame_.column(x).perDepth.y;
      trueDepthPerDepth_[i] = trueDepthPerDepth(frame_, x);
    }
  }

  HWY_INLINE void add(const Batch& batch, const Stripe& stripe) {
    const int column = batch.x + stripe.lane() - columns_.left;
    alignas(64) std::array<std::array<std::uint32_t, kLanes>, 3> fixed{};
    auto& [depths, ids, marks] = fixed;
    for (int lane = 0; lane < kLanes; ++lane) {
      const Span* span = batches_.spanOf(batch, stripe.lane() + lane);
      if (span == nullptr) continue;
      depths[lane] = std::bit_cast<std::uint32_t>(
          span->kind == SurfaceKind::Sky
              ? std::numeric_limits<float>::infinity()
              : toDepth(span->depth * trueDepthPerDepth_[column + lane]));
      ids[lane] = static_cast<std::uint32_t>(span->id);
      marks[lane] = static_cast<std::uint32_t>(span->kind) | indexOf(span->face) << 8;
    }

    PerRow<Words> colors;
    if (batch.pass == Pass::Blended) sampleStripe(batches_, batch, stripe, shared_, colors);
    const auto write = [&](SurfaceTile::Words& plane, const auto& valueAt) HWY_ATTR {
      std::uint32_t* first = &plane[stripe.rows().top % kBandRows][column];
      if (batch.pass == Pass::Opaque) {
        stripe.write(first, kSectionWidth,
                     [&](int i, Words /*behind*/) HWY_ATTR { return valueAt(i); });
      } else {
        stripe.write(first, kSectionWidth, [&](int i, Words behind) HWY_ATTR {
          const LaneMask isHalfOpaque = hn::BitCast(kInt, colors[i]) < splat(0);
          return choose(isHalfOpaque, valueAt(i), behind);
        });
      }
    };
    PerRow<Words> values;
    const auto writeValues = [&](SurfaceTile::Words& plane) HWY_ATTR {
      write(plane, [&](int i) HWY_ATTR { return values[i]; });
    };
    const auto writeFixed = [&](SurfaceTile::Words& plane, const std::uint32_t* lanes) HWY_ATTR {
      const Words value = hn::Load(kWord, lanes);
      write(plane, [&value](int /*i*/) HWY_ATTR { return value; });
    };

    const bool isLevel = batch.orientation == Orientation::Level;
    if (planes_.labels || planes_.faces) writeFixed(tile_.marks, marks.data());
    if (planes_.depth && isLevel) {
      findDepths(batch.height, stripe.rows(), column, values);
      writeValues(tile_.depth);
    } else if (planes_.depth) {
      writeFixed(tile_.depth, depths.data());
    }
    if (planes_.ids && isLevel && batch.kind != SurfaceKind::Wall) {
      findCells(batch.height, stripe.rows(), column, values);
      writeValues(tile_.ids);
    } else if (planes_.ids) {
      writeFixed(tile_.ids, ids.data());
    }
  }

  HWY_INLINE void copyOut(Rows rows) const {
    copy(tile_.depth, rows, planes_.depth,
         [](std::uint32_t word) { return std::bit_cast<float>(word); });
    copy(tile_.ids, rows, planes_.ids,
         [](std::uint32_t word) { return static_cast<std::int32_t>(word); });
    copy(tile_.marks, rows, planes_.labels,
         [](std::uint32_t word) { return static_cast<SurfaceKind>(word & 255); });
    copy(tile_.marks, rows, planes_.faces,
         [](std::uint32_t word) { return static_cast<Face>(word >> 8); });
  }

 private:
  using PerColumn = std::array<double, kSectionWidth>;

  /// For each row, the depth of a level at `height` if the row lies `adjust(below)` below the
  /// horizon.
  template <class Adjust>
  [[nodiscard]] HWY_INLINE PerRow<double> levelDepths(double height, Rows rows,
                                                      const Adjust& adjust) const {
    const Camera& camera = frame_.camera();
    const Doubles drop = splat((camera.pose().z - height) * camera.scale());
    PerRow<double> depths;
    Doubles centres = hn::Iota(kDouble, 0) + splat(rows.top + 0.5);
    for (int i = 0; i < rows.count(); i += kDoubleLanes, centres += splat(1.0 * kDoubleLanes))
      hn::StoreU(drop / adjust(centres - splat(camera.horizon())), kDouble, &depths[i]);
    return depths;
  }

  HWY_NOINLINE void findDepths(double height, Rows rows, int column, PerRow<Words>& out) const {
    const PerRow<double> depths = levelDepths(height, rows, [](Doubles below) HWY_ATTR {
      return hn::IfThenElse(below == splat(0.0), splat(Camera::kEdgeRounding), below);
    });
    for (int lane = 0; lane < kLanes; lane += kDoubleLanes) {
      const Doubles factor = hn::LoadU(kDouble, &trueDepthPerDepth_[column + lane]);
      for (int i = 0; i < rows.count(); ++i)
        storeAs<float>(hn::Min(hn::Abs(splat(depths[i])) * factor, splat(kLargestDepth)), out[i],
                       lane);
    }
  }

  HWY_NOINLINE void findCells(double height, Rows rows, int column, PerRow<Words>& out) const {
    const PerRow<double> depths = levelDepths(
        height, rows, [](Doubles below) HWY_ATTR { return below + splat(Camera::kEdgeRounding); });
    const Vec2 eye = frame_.camera().pose().position;
    const Vec2 cell = frame_.world().cellSize;
    const Vec2 inverse = Vec2{1, 1} / cell;
    const Doubles width = splat(1.0 * frame_.world().map.width());
    const Doubles length = splat(1.0 * frame_.world().map.height());
    for (int lane = 0; lane < kLanes; lane += kDoubleLanes) {
      const Doubles xPerDepth = hn::LoadU(kDouble, &xPerDepth_[column + lane]);
      const Doubles yPerDepth = hn::LoadU(kDouble, &yPerDepth_[column + lane]);
      for (int i = 0; i < rows.count(); ++i) {
        const Doubles depth = splat(depths[i]);
        const Doubles x = cellIndexOf(splat(eye.x) + xPerDepth * depth, cell.x, inverse.x);
        const Doubles y = cellIndexOf(splat(eye.y) + yPerDepth * depth, cell.y, inverse.y);
        // All of these are false where the depth is not finite.
        const auto isOnMap =
            hn::And(hn::And(x > splat(-1.0), x < width), hn::And(y > splat(-1.0), y < length));
        storeAs<std::int32_t>(hn::IfThenElse(isOnMap, y * width + x, splat(-1.0)), out[i], lane);
      }
    }
  }

  template <class T, class Convert>
  HWY_INLINE void copy(const SurfaceTile::Words& words, Rows rows, const Plane<T>& plane,
                       const Convert& convert) const {
    if (!plane) return;
    const int count = columns_.right - columns_.left;
    for (int y = rows.top; y < rows.bottom; ++y) {
      const std::uint32_t* HWY_RESTRICT from = words[y % kBandRows].data();
      T* HWY_RESTRICT to = plane.row(y) + columns_.left;
      for (int x = 0; x < count; ++x) to[x] = convert(from[x]);
    }
  }

  const Batches& batches_;
  BandRows& shared_;
  const Frame& frame_;
  Columns columns_;
  const Planes& planes_;
  SurfaceTile& tile_;
  PerColumn xPerDepth_;
  PerColumn yPerDepth_;
  PerColumn trueDepthPerDepth_;
};

static void survey(const Batches& batches, BandRows& shared, Rows rows, Columns columns,
                   const Planes& planes, SurfaceTile& tile) {
  Survey survey(batches, shared, columns, planes, tile);
  forEachStripe(batches, rows, [&](const Batch& batch, const Stripe& stripe) HWY_ATTR {
    survey.add(batch, stripe);
  });
  survey.copyOut(rows);
}

}  // namespace gridcast::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
