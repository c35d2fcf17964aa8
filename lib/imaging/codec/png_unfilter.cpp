#include "imaging/codec/png_unfilter.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "base/simd/dispatch.hpp"
#include "base/system/buffer.hpp"
#include "imaging/codec/png_filters.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "imaging/codec/png_unfilter.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "imaging/codec/paeth-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridcast::internal::png::HWY_NAMESPACE {
namespace {

constexpr hn::ScalableTag<std::uint8_t> kByte;
constexpr std::size_t kLanes = hn::MaxLanes(kByte);

RowFilter filterOf(const Scanlines& rows, int y) {
  return static_cast<RowFilter>(rows.samples(y)[-1]);
}

void undoUp(const std::uint8_t* in, const std::uint8_t* above, std::size_t bytes,
            std::uint8_t* out) {
  std::size_t i = 0;
  for (; i + kLanes <= bytes; i += kLanes) {
    hn::StoreU(hn::LoadU(kByte, in + i) + hn::LoadU(kByte, above + i), kByte, out + i);
  }
  for (; i < bytes; ++i) out[i] = in[i] + above[i];
}

/// Sub leaves differences, so a row is their running sum, which takes a few shifts for 16 bytes.
template <int kChannels>
void undoSub(const std::uint8_t* in, std::size_t bytes, std::uint8_t* out) {
  std::size_t i = 0;
#if HWY_TARGET != HWY_SCALAR
  constexpr hn::FixedTag<std::uint8_t, 16> kBlock;
  constexpr int kPixels = 4;
  constexpr int kStep = kPixels * kChannels;
  static constexpr auto kLastPixel = [] {
    std::array<std::uint8_t, 16> order{};
    for (int j = 0; j < 16; ++j) order[j] = kStep - kChannels + j % kChannels;
    return order;
  }();
  auto before = hn::Zero(kBlock);
  for (; i + hn::Lanes(kBlock) <= bytes; i += kStep) {
    auto sums = hn::LoadU(kBlock, in + i);
    sums += hn::ShiftLeftBytes<kChannels>(kBlock, sums);
    sums += hn::ShiftLeftBytes<2 * kChannels>(kBlock, sums);
    hn::StoreU(before + sums, kBlock, out + i);
    before += hn::TableLookupBytes(sums, hn::LoadU(kBlock, kLastPixel.data()));
  }
#endif
  for (; i < bytes; ++i) out[i] = in[i] + (i < kChannels ? 0 : out[i - kChannels]);
}

/// For the other filters in which each pixel depends on the one to its left.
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

#if HWY_TARGET != HWY_SCALAR
/// A pixel needs the one to its left and two above it, so four rows can be undone at once, with one
/// pixel of each in a vector, if each row lags one pixel behind the row above.
template <int kChannels>
class Wavefront {
 public:
  static constexpr int kRows = 4;

  explicit Wavefront(std::size_t rowBytes)
      : pitch_(rowBytes + 2 * kMargin), rows_(kRows * pitch_) {}

  /// Whether the filters of some rows are all known, and slow enough one by one.
  static bool suits(const Scanlines& rows) {
    int slow = 0;
    for (int y = 0; y < kRows; ++y) {
      if (filterOf(rows, y) > RowFilter::Paeth) return false;
      slow += filterOf(rows, y) >= RowFilter::Average ? 1 : 0;
    }
    return slow >= 2;
  }

  void undo(const Scanlines& rows, const std::uint8_t* above, std::uint8_t* out) {
    // Paeth's prediction is that of None, Sub or Up if what those do not use is taken as zero.
    const Block usesLeft =
        rowsWhere(rows, [](RowFilter f) { return f == RowFilter::Sub || f == RowFilter::Paeth; });
    const Block usesUp =
        rowsWhere(rows, [](RowFilter f) { return f == RowFilter::Up || f == RowFilter::Paeth; });
    const auto averages =
        hn::MaskFromVec(rowsWhere(rows, [](RowFilter f) { return f == RowFilter::Average; }));
    const std::uint8_t* in = rows.samples(0);
    std::uint8_t* undone = rows_.data() + kMargin;
    const std::size_t inPitch = rows.stride() - kChannels;
    const std::size_t outPitch = pitch_ - kChannels;
    const std::size_t end = rows.rowBytes + std::size_t{kRows - 1} * kChannels;

    Block left = hn::Zero(kBlock);
    Block corner = left;
    Block begun = left;
    for (std::size_t i = 0; i < end; i += kChannels) {
      const Block up = movedDown(left, wordAt(above + i));
      Block filtered = hn::Zero(kBlock);
      for (int y = kRows - 1; y >= 0; --y)
        filtered = movedDown(filtered, wordAt(in + y * inPitch + i));
      const Block mean = hn::AverageRound(left, up) - ((left ^ up) & hn::Set(kBlock, 1));
      const Block nearest = paethOf(left & usesLeft, up & usesUp, corner & usesLeft & usesUp);
      begun = movedDown(begun, ~0U);
      left = (filtered & begun) + hn::IfThenElse(averages, mean, nearest);
      corner = up;
      alignas(16) std::array<std::uint32_t, kRows> pixels;
      hn::Store(hn::BitCast(kPixel, left), kPixel, pixels.data());
      for (int y = 0; y < kRows; ++y)
        std::memcpy(undone + y * outPitch + i, &pixels[y], sizeof pixels[y]);
    }
    for (int y = 0; y < kRows; ++y)
      std::memcpy(out + y * rows.rowBytes, undone + y * pitch_, rows.rowBytes);
  }

 private:
  static constexpr std::size_t kMargin = 32;
  static constexpr hn::FixedTag<std::uint8_t, 16> kBlock{};
  static constexpr hn::FixedTag<std::uint32_t, kRows> kPixel{};
  using Block = decltype(hn::Zero(kBlock));

  static HWY_INLINE std::uint32_t wordAt(const std::uint8_t* bytes) {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
  }

  /// Each row's pixel goes to the row below, and `top` to the first.
  static HWY_INLINE Block movedDown(Block pixels, std::uint32_t top) {
    return hn::CombineShiftRightBytes<12>(kBlock, pixels,
                                          hn::BitCast(kBlock, hn::Set(kPixel, top)));
  }

  template <class Test>
  static HWY_INLINE Block rowsWhere(const Scanlines& rows, Test test) {
    Block chosen = hn::Zero(kBlock);
    for (int y = kRows - 1; y >= 0; --y)
      chosen = movedDown(chosen, test(filterOf(rows, y)) ? ~0U : 0);
    return chosen;
  }

  std::size_t pitch_;
  Buffer rows_;
};
#endif

template <int kChannels>
bool undoRow(const Scanlines& row, const std::uint8_t* above, std::uint8_t* out) {
  const std::uint8_t* in = row.samples(0);
  const std::size_t bytes = row.rowBytes;
  switch (filterOf(row, 0)) {
    case RowFilter::None: std::memmove(out, in, bytes); return true;
    case RowFilter::Up: undoUp(in, above, bytes, out); return true;
    case RowFilter::Sub: undoSub<kChannels>(in, bytes, out); return true;
    case RowFilter::Average:
      undoSerial<kChannels>(in, above, bytes, out,
                            [](int left, int up, int) { return (left + up) >> 1; });
      return true;
    case RowFilter::Paeth:
      undoSerial<kChannels>(in, above, bytes, out,
                            [](int left, int up, int corner) { return paeth(left, up, corner); });
      return true;
  }
  return false;
}

template <int kChannels>
bool unfilterAs(const Scanlines& rows, std::uint8_t* out) {
  const std::vector<std::uint8_t> zeros(rows.rowBytes + Buffer::kSlack);
#if HWY_TARGET != HWY_SCALAR
  Wavefront<kChannels> wavefront(rows.rowBytes);
#endif
  for (int y = 0; y < rows.count;) {
    const Scanlines rest = rows.part({y, rows.count});
    std::uint8_t* const row = out + y * rows.rowBytes;
    const std::uint8_t* above = y == 0 ? zeros.data() : row - rows.rowBytes;
#if HWY_TARGET != HWY_SCALAR
    if (rest.count >= Wavefront<kChannels>::kRows && Wavefront<kChannels>::suits(rest)) {
      wavefront.undo(rest, above, row);
      y += Wavefront<kChannels>::kRows;
      continue;
    }
#endif
    if (!undoRow<kChannels>(rest, above, row)) return false;
    ++y;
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

bool unfilterRows(const Scanlines& rows, int pixelBytes, std::uint8_t* out, Simd simd) {
  return GRIDCAST_DISPATCH(unfilter, simd)(rows, pixelBytes, out);
}

}  // namespace gridcast::internal::png
#endif
