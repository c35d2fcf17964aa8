// The unit that the SIMD painter works on.

// Highway includes this once for each target.
#if defined(GRIDCAST_SIMD_STRIPE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDCAST_SIMD_STRIPE_INL
#undef GRIDCAST_SIMD_STRIPE_INL
#else
#define GRIDCAST_SIMD_STRIPE_INL
#endif

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <array>
#include <bit>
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
#pragma GCC unroll 4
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

/// Which of a stripe's rows are set in masks that have a bit for each row of the band. Rows count
/// from the stripe's first.
class RowMask {
 public:
  HWY_INLINE RowMask(const Stripe& stripe, const Lanes<std::uint32_t>& masks)
      : masks_(&masks[stripe.lane()]), skipped_(stripe.rows().top % kBandRows) {
    std::uint32_t inAllLanes = ~0U;
    for (int lane = 0; lane < kLanes; ++lane) {
      inAnyLane_ |= masks_[lane];
      inAllLanes &= masks_[lane];
    }
    const std::uint32_t ownRows = ~0U >> (kBandRows - stripe.count());
    inAnyLane_ = inAnyLane_ >> skipped_ & ownRows;
    isFull_ = (inAllLanes >> skipped_ & ownRows) == ownRows;
  }

  [[nodiscard]] HWY_INLINE bool isEmpty() const { return inAnyLane_ == 0; }
  [[nodiscard]] HWY_INLINE bool isFull() const { return isFull_; }

  /// From the first row that is set in any lane to the last.
  [[nodiscard]] HWY_INLINE Rows rows() const { return rowsOf(inAnyLane_); }

  /// Calls `visit(rows)` for parts of those, leaving out any three or more rows that no lane has.
  template <class Visit>
  HWY_INLINE void forEachPart(const Visit& visit) const {
    for (std::uint32_t left = inAnyLane_; left != 0;) {
      const std::uint32_t joined = left | left << 1 | left << 2;
      const std::uint32_t later = joined & (joined + (joined & -joined));
      visit(rowsOf(left & ~later));
      left &= later;
    }
  }

  /// Calls `visit(i, lanes)` for each of `rows`, with the lanes in which it is set.
  template <class Visit>
  HWY_INLINE void forEach(Rows rows, const Visit& visit) const {
    const Words masks = hn::Load(kWord, masks_);
    Words bit = splat(1U << (skipped_ + rows.top));
    for (int i = rows.top; i < rows.bottom; ++i, bit += bit)
      visit(i, hn::RebindMask(kInt, hn::TestBit(masks, bit)));
  }

 private:
  static HWY_INLINE Rows rowsOf(std::uint32_t bits) {
    return {std::countr_zero(bits), kBandRows - std::countl_zero(bits)};
  }

  const std::uint32_t* masks_;
  int skipped_;
  std::uint32_t inAnyLane_ = 0;
  bool isFull_;
};

/// Calls `visit(batch, stripe)` for each stripe that has rows in the band, in the order of
/// painting.
template <class Visit>
HWY_INLINE void forEachStripe(const Batches& batches, Rows band, const Visit& visit) {
  const std::span<const std::uint32_t> indices = batches.inBand(band.top / kBandRows);
  for (const std::uint32_t index : indices) hwy::Prefetch(&batches.cover(batches.all()[index]));
  for (const std::uint32_t index : indices) {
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
