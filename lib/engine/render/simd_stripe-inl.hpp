// The unit that the SIMD painter works on.

// Highway includes this once for each target.
#if defined(GRIDCAST_SIMD_STRIPE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDCAST_SIMD_STRIPE_INL
#undef GRIDCAST_SIMD_STRIPE_INL
#else
#define GRIDCAST_SIMD_STRIPE_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cstddef>

#include "engine/render/batches.hpp"
#include "engine/render/simd_colors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridcast::internal::HWY_NAMESPACE {

/// An array whose values are not constructed. NEON's vectors have constructors, which an array's
/// own could not call, since it is not compiled for the vector target.
template <class T, std::size_t kCount>
class Slots {
 public:
  HWY_INLINE T& operator[](std::size_t i) { return reinterpret_cast<T*>(bytes_.data())[i]; }
  HWY_INLINE const T& operator[](std::size_t i) const {
    return reinterpret_cast<const T*>(bytes_.data())[i];
  }

 private:
  alignas(T) std::array<std::byte, kCount * sizeof(T)> bytes_;
};

/// A vector for each row of a stripe. The painter's steps pass these on, so that each step is a
/// short loop whose constants stay in registers.
template <class Vector>
using PerRow = Slots<Vector, kBandRows>;

/// One vector's worth of a batch's columns, within one band.
class Stripe {
 public:
  HWY_INLINE Stripe(const CoverLanes& cover, int lane, Rows band)
      : top_(hn::Max(widened(cover.top, lane), splat(band.top))),
        bottom_(hn::Min(widened(cover.bottom, lane), splat(band.bottom))),
        rows_(band),
        lane_(lane),
        isFull_(hn::AllTrue(kInt, bottom_ - top_ == splat(band.count()))) {
    if (isFull_) return;
    const LaneMask hasRows = top_ < bottom_;
    rows_ = {};
    if (hn::AllFalse(kInt, hasRows)) return;
    rows_ = {hn::GetLane(hn::MinOfLanes(kInt, hn::IfThenElse(hasRows, top_, splat(band.bottom)))),
             hn::GetLane(hn::MaxOfLanes(kInt, hn::IfThenElseZero(hasRows, bottom_)))};
  }

  /// From the first row that a lane covers to the last.
  [[nodiscard]] HWY_INLINE Rows rows() const { return rows_; }
  [[nodiscard]] HWY_INLINE int count() const { return rows_.count(); }

  /// The first of its lanes within the group.
  [[nodiscard]] HWY_INLINE int lane() const { return lane_; }

  template <class T>
  [[nodiscard]] HWY_INLINE auto load(const Lanes<T>& field) const {
    return hn::Load(hn::CappedTag<T, kGroupWidth>(), field.data() + lane_);
  }

  /// The same, with 0 in the lanes that have none of its rows.
  template <class T>
  [[nodiscard]] HWY_INLINE auto loadCovered(const Lanes<T>& field) const {
    return hn::IfThenElseZero(hn::RebindMask(hn::CappedTag<T, kGroupWidth>(), top_ < bottom_),
                              load(field));
  }

  /// Stores `valueAt(i, old)` for its i-th row, in the lanes whose spans cover that row.
  template <class ValueAt>
  HWY_INLINE void write(std::uint32_t* first, std::ptrdiff_t stride, const ValueAt& valueAt) const {
    const int count = rows_.count();
    if (isFull_) {
      for (int i = 0; i < count; ++i, first += stride)
        hn::Store(valueAt(i, hn::Load(kWord, first)), kWord, first);
      return;
    }
    const Ints top = top_;
    const Ints bottom = bottom_;
    Ints row = splat(rows_.top);
    for (int i = 0; i < count; ++i, first += stride, row += splat(1)) {
      const Words old = hn::Load(kWord, first);
      hn::Store(choose(hn::AndNot(row < top, row < bottom), valueAt(i, old), old), kWord, first);
    }
  }

 private:
  static HWY_INLINE Ints widened(const Lanes<std::int16_t>& rows, int lane) {
    return hn::PromoteTo(kInt,
                         hn::Load(hn::Rebind<std::int16_t, decltype(kInt)>(), rows.data() + lane));
  }

  Ints top_;
  Ints bottom_;
  Rows rows_;
  int lane_;
  bool isFull_;
};

/// Calls `visit(batch, stripe)` for each stripe that has rows in the band, in the order of
/// painting.
template <class Visit>
HWY_INLINE void forEachStripe(const Batches& batches, Rows band, const Visit& visit) {
  for (const std::uint32_t index : batches.inBand(band.top / kBandRows)) {
    const Batch& batch = batches.all()[index];
    for (int lane = 0; lane < kGroupWidth; lane += kLanes) {
      const Stripe stripe(batches.cover(batch), lane, band);
      if (!stripe.rows().empty()) visit(batch, stripe);
    }
  }
}

}  // namespace gridcast::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
