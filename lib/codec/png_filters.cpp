#include "codec/png_filters.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "codec/png_filters.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridcast::internal::png::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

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

void undoUp(const std::uint8_t* in, const std::uint8_t* above, std::size_t bytes,
            std::uint8_t* out) {
  std::size_t i = 0;
  for (; i + kLanes <= bytes; i += kLanes) {
    hn::StoreU(hn::LoadU(kByte, in + i) + hn::LoadU(kByte, above + i), kByte, out + i);
  }
  for (; i < bytes; ++i) out[i] = in[i] + above[i];
}

/// For the filters in which each pixel depends on the one to its left.
template <std::size_t kChannels, class Predict>
void undoSerial(const std::uint8_t* in, const std::uint8_t* above, std::size_t bytes,
                std::uint8_t* out, Predict predict) {
  std::array<int, kChannels> left{};
  std::array<int, kChannels> aboveLeft{};
  for (std::size_t i = 0; i < bytes; i += kChannels) {
    for (std::size_t c = 0; c < kChannels; ++c) {
      const int up = above[i + c];
      left[c] = (in[i + c] + predict(left[c], up, aboveLeft[c])) & 0xff;
      aboveLeft[c] = up;
      out[i + c] = static_cast<std::uint8_t>(left[c]);
    }
  }
}

/// Whichever of the three is nearest to left + up - corner. With the first two put in order, the
/// three distances come down to two comparisons, which compile without branches.
HWY_INLINE int paeth(int left, int up, int corner) {
  const int low = std::min(left, up);
  const int high = std::max(left, up);
  const int pivot = 3 * corner - up - left;
  const int lowOrCorner = pivot >= high ? low : corner;
  return pivot <= low ? high : lowOrCorner;
}

template <std::size_t kChannels>
bool unfilterAs(const Scanlines& rows, std::uint8_t* out) {
  const std::size_t bytes = rows.rowBytes;
  const std::vector<std::uint8_t> zeros(bytes);
  const std::uint8_t* above = zeros.data();
  for (int y = 0; y < rows.count; ++y, above = out, out += bytes) {
    const std::uint8_t* in = rows.samples(y);
    switch (static_cast<RowFilter>(in[-1])) {
      case RowFilter::None: std::memmove(out, in, bytes); break;
      case RowFilter::Up: undoUp(in, above, bytes, out); break;
      case RowFilter::Sub:
        undoSerial<kChannels>(in, above, bytes, out, [](int left, int, int) { return left; });
        break;
      case RowFilter::Average:
        undoSerial<kChannels>(in, above, bytes, out,
                              [](int left, int up, int) { return (left + up) >> 1; });
        break;
      case RowFilter::Paeth:
        undoSerial<kChannels>(in, above, bytes, out,
                              [](int left, int up, int corner) { return paeth(left, up, corner); });
        break;
      default: return false;
    }
  }
  return true;
}

bool unfilter(const Scanlines& rows, int pixelBytes, std::uint8_t* out) {
  return pixelBytes == 3 ? unfilterAs<3>(rows, out) : unfilterAs<4>(rows, out);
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

bool unfilterRows(const Scanlines& rows, int pixelBytes, std::uint8_t* out, Simd simd) {
  return GRIDCAST_DISPATCH(unfilter, simd)(rows, pixelBytes, out);
}

}  // namespace gridcast::internal::png
#endif
