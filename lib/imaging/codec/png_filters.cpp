#include "imaging/codec/png_filters.hpp"

#include "base/simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "imaging/codec/png_filters.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "imaging/codec/paeth-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridcast::internal::png::HWY_NAMESPACE {
namespace {

constexpr hn::ScalableTag<std::uint8_t> kByte;
constexpr std::size_t kLanes = hn::MaxLanes(kByte);
constexpr std::size_t kRgb = 3;

/// Up wins on near walls and flat colours, and Sub on textured floors. What costs in deflate is the
/// bytes that a filter leaves other than zero, and a quarter of the row is enough to tell.
RowFilter chooseFilter(const std::uint8_t* row, const std::uint8_t* above, std::size_t bytes) {
  constexpr std::size_t kSample = 64;
  std::size_t leftByUp = 0;
  std::size_t leftBySub = 0;
  for (std::size_t start = kRgb; start + kSample <= bytes; start += 4 * kSample) {
    for (std::size_t i = start; i < start + kSample; i += kLanes) {
      const auto samples = hn::LoadU(kByte, row + i);
      leftByUp += hn::CountTrue(kByte, samples != hn::LoadU(kByte, above + i));
      leftBySub += hn::CountTrue(kByte, samples != hn::LoadU(kByte, row + i - kRgb));
    }
  }
  // Up leaves its bytes in runs, which are cheaper. The ratio is from the benchmark's scenes.
  return 3 * leftByUp <= 4 * leftBySub ? RowFilter::Up : RowFilter::Sub;
}

/// From right to left, so that `predictions` may be the same row.
void subtract(std::uint8_t* row, const std::uint8_t* predictions, std::size_t bytes) {
  for (; bytes >= kLanes; bytes -= kLanes) {
    const std::size_t i = bytes - kLanes;
    hn::StoreU(hn::LoadU(kByte, row + i) - hn::LoadU(kByte, predictions + i), kByte, row + i);
  }
  while (bytes-- > 0) row[bytes] -= predictions[bytes];
}

void filterByUpOrSub(const Scanlines& rows) {
  for (int y = rows.count - 1; y >= 0; --y) {
    std::uint8_t* row = rows.samples(y);
    const RowFilter choice =
        y == 0 ? RowFilter::Sub : chooseFilter(row, rows.samples(y - 1), rows.rowBytes);
    row[-1] = static_cast<std::uint8_t>(choice);
    if (choice == RowFilter::Up) {
      subtract(row, rows.samples(y - 1), rows.rowBytes);
    } else {
      subtract(row + kRgb, row, rows.rowBytes - kRgb);
    }
  }
}

/// Filters the last bytes before `end` in whole vectors, and returns where those began.
template <class Tag>
HWY_INLINE std::size_t subtractPaethFrom(Tag tag, std::uint8_t* row, const std::uint8_t* above,
                                         std::size_t end) {
  for (; end >= kRgb + hn::Lanes(tag); end -= hn::Lanes(tag)) {
    const std::size_t i = end - hn::Lanes(tag);
    const auto prediction = paethOf(hn::LoadU(tag, row + i - kRgb), hn::LoadU(tag, above + i),
                                    hn::LoadU(tag, above + i - kRgb));
    hn::StoreU(hn::LoadU(tag, row + i) - prediction, tag, row + i);
  }
  return end;
}

void subtractPaeth(const Scanlines& rows) {
  for (int y = rows.count - 1; y > 0; --y) {
    std::uint8_t* row = rows.samples(y);
    const std::uint8_t* above = rows.samples(y - 1);
    row[-1] = static_cast<std::uint8_t>(RowFilter::Paeth);
    std::size_t end = subtractPaethFrom(kByte, row, above, rows.rowBytes);
    end = subtractPaethFrom(hn::CappedTag<std::uint8_t, 8>(), row, above, end);
    subtract(row, above, subtractPaethFrom(hn::CappedTag<std::uint8_t, 1>(), row, above, end));
  }
  rows.first[0] = static_cast<std::uint8_t>(RowFilter::Sub);
  subtract(rows.samples(0) + kRgb, rows.samples(0), rows.rowBytes - kRgb);
}

}  // namespace
}  // namespace gridcast::internal::png::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridcast::internal::png {

void filterForMatches(const Scanlines& rows, Simd simd) {
  GRIDCAST_DISPATCH(filterByUpOrSub, simd)(rows);
}

void filterByPaeth(const Scanlines& rows, Simd simd) {
  GRIDCAST_DISPATCH(subtractPaeth, simd)(rows);
}

}  // namespace gridcast::internal::png
#endif
