// PNG's Paeth prediction, for vectors of bytes.

// Highway includes this once for each target.
#if defined(GRIDCAST_PAETH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDCAST_PAETH_INL
#undef GRIDCAST_PAETH_INL
#else
#define GRIDCAST_PAETH_INL
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridcast::internal::png::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Whichever of the three is nearest to left + up - corner, with ties going to the earlier.
template <class Bytes>
HWY_INLINE Bytes paethOf(Bytes left, Bytes up, Bytes corner) {
  const auto apart = [](Bytes a, Bytes b) HWY_ATTR { return hn::Max(a, b) - hn::Min(a, b); };
  const Bytes toLeft = apart(up, corner);
  const Bytes toUp = apart(left, corner);
  const Bytes least = hn::Min(toLeft, toUp);
  const Bytes nearer = hn::IfThenElse(toLeft == least, left, up);
  // The corner can win only if it lies between the other two, and then their offsets cancel.
  const auto isBetween = hn::Min(hn::Max(corner, hn::Min(left, up)), hn::Max(left, up)) == corner;
  const auto isNoNearer = hn::Min(apart(toLeft, toUp), least) == least;
  return hn::IfThenElse(hn::AndNot(isNoNearer, isBetween), corner, nearer);
}

}  // namespace gridcast::internal::png::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
