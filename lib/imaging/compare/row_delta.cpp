#include "imaging/compare/row_delta.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <type_traits>

#include "base/simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "imaging/compare/row_delta.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridcast::internal::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Calls `work(tag, x)` for whole vectors of bytes, and then for single ones up to `count`.
template <class Work>
HWY_INLINE void forEachVector(std::size_t count, Work work) {
  const hn::ScalableTag<std::uint8_t> whole;
  std::size_t x = 0;
  for (; x + hn::Lanes(whole) <= count; x += hn::Lanes(whole)) work(whole, x);
  for (; x < count; ++x) work(hn::CappedTag<std::uint8_t, 1>(), x);
}

/// The compiler vectorises plain loops over samples well, but not loops over pixels of three.
RowDelta measureRgb(const std::uint8_t* a, const std::uint8_t* b, std::size_t width, int limit,
                    std::uint8_t* marks) {
  constexpr std::size_t kPixelsAtOnce = 1024;
  RowDelta result;
  for (std::size_t start = 0; start < width; start += kPixelsAtOnce) {
    const std::size_t pixels = std::min(kPixelsAtOnce, width - start);
    std::array<std::uint8_t, 3 * kPixelsAtOnce> deltas;
    std::uint8_t largest = 0;
    for (std::size_t i = 0; i < 3 * pixels; ++i) {
      const std::uint8_t p = a[3 * start + i];
      const std::uint8_t q = b[3 * start + i];
      deltas[i] = std::max(p, q) - std::min(p, q);
      largest = std::max(largest, deltas[i]);
    }
    int squares = 0;
    for (std::size_t i = 0; i < 3 * pixels; ++i) {
      const auto delta = static_cast<std::int16_t>(a[3 * start + i] - b[3 * start + i]);
      squares += delta * delta;
    }
    forEachVector(pixels, [&deltas, limit, out = marks + start](auto tag, std::size_t x) HWY_ATTR {
      hn::Vec<decltype(tag)> red;
      hn::Vec<decltype(tag)> green;
      hn::Vec<decltype(tag)> blue;
      hn::LoadInterleaved3(tag, &deltas[3 * x], red, green, blue);
      const auto excess = hn::SaturatedSub(hn::Max(hn::Max(red, green), blue),
                                           hn::Set(tag, static_cast<std::uint8_t>(limit)));
      hn::StoreU(hn::Min(excess, hn::Set(tag, 1)), tag, out + x);
    });
    result.squares += squares;
    result.largest = std::max<int>(result.largest, largest);
  }
  result.overLimit = countMarks({marks, width});
  return result;
}

/// A plain loop without branches, which the compiler vectorises.
template <class Sample>
RowDelta measureRgba(const std::uint8_t* first, const std::uint8_t* second, std::size_t width,
                     int limit, std::uint8_t* HWY_RESTRICT marks) {
  constexpr std::size_t kChannels = 4;
  const auto* a = reinterpret_cast<const Sample*>(first);
  const auto* b = reinterpret_cast<const Sample*>(second);
  // 32 bits just hold the squares of the widest row of 8-bit samples.
  using Sum = std::conditional_t<sizeof(Sample) == 1, std::uint32_t, std::uint64_t>;
  Sum squares = 0;
  Sample largest = 0;
  int overLimit = 0;
  for (std::size_t x = 0; x < width; ++x) {
    const std::size_t alpha = kChannels * x + kChannels - 1;
    const Sample visible = (a[alpha] | b[alpha]) != 0 ? Sample(~0U) : 0;
    Sample most = 0;
    for (std::size_t c = 0; c < kChannels; ++c) {
      const Sample p = a[kChannels * x + c];
      const Sample q = b[kChannels * x + c];
      const Sample delta = Sample(std::max(p, q) - std::min(p, q)) & visible;
      squares += Sum{delta} * delta;
      most = std::max(most, delta);
    }
    largest = std::max(largest, most);
    const std::uint8_t mark = most > Sample(limit) ? 1 : 0;
    marks[x] = mark;
    overLimit += mark;
  }
  return {squares, largest, overLimit};
}

RowDelta measure(PixelFormat format, const std::uint8_t* a, const std::uint8_t* b, int width,
                 int limit, std::uint8_t* marks) {
  if (format == PixelFormat::Rgb8) return measureRgb(a, b, width, limit, marks);
  if (format == PixelFormat::Rgba8) return measureRgba<std::uint8_t>(a, b, width, limit, marks);
  return measureRgba<std::uint16_t>(a, b, width, limit, marks);
}

template <std::size_t kChannels>
void drawAs(const std::uint8_t* row, const std::uint8_t* marks, std::size_t width,
            std::uint8_t* rgb) {
  forEachVector(width, [=](auto tag, std::size_t x) HWY_ATTR {
    hn::Vec<decltype(tag)> red;
    hn::Vec<decltype(tag)> green;
    hn::Vec<decltype(tag)> blue;
    if constexpr (kChannels == 3) {
      hn::LoadInterleaved3(tag, row + kChannels * x, red, green, blue);
    } else {
      hn::Vec<decltype(tag)> alpha;
      hn::LoadInterleaved4(tag, row + kChannels * x, red, green, blue, alpha);
    }
    // (red + 2 green + blue) / 4. The means round up, which for the complements is down.
    const auto level =
        hn::Not(hn::AverageRound(hn::AverageRound(hn::Not(red), hn::Not(blue)), hn::Not(green)));
    // Sixteen greys, four levels apart, show enough of the picture and compress far better than
    // more.
    constexpr std::uint8_t kDarkestGrey = 190;
    const auto grey = hn::Set(tag, kDarkestGrey) + hn::ShiftLeft<2>(hn::ShiftRight<4>(level));
    const auto isPlain = hn::LoadU(tag, marks + x) == hn::Zero(tag);
    const auto greenAndBlue = hn::IfThenElseZero(isPlain, grey);
    hn::StoreInterleaved3(hn::IfThenElse(isPlain, grey, hn::Set(tag, 255)), greenAndBlue,
                          greenAndBlue, tag, rgb + 3 * x);
  });
}

void draw(PixelFormat format, const std::uint8_t* row, const std::uint8_t* marks, int width,
          std::uint8_t* rgb) {
  if (format == PixelFormat::Rgb8) return drawAs<3>(row, marks, width, rgb);
  drawAs<4>(row, marks, width, rgb);
}

}  // namespace
}  // namespace gridcast::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridcast::internal {

RowDelta measureRow(PixelFormat format, const std::uint8_t* a, const std::uint8_t* b, int width,
                    int limit, std::uint8_t* marks, Simd simd) {
  return GRIDCAST_DISPATCH(measure, simd)(format, a, b, width, limit, marks);
}

int countMarks(std::span<const std::uint8_t> marks) {
  // Eight at a time, in the bytes of a word. One product adds those up, if the sum fits a byte.
  constexpr std::size_t kWord = sizeof(std::uint64_t);
  constexpr std::size_t kMostAtOnce = 255 / kWord * kWord;
  int count = 0;
  while (marks.size() >= kWord) {
    const std::size_t size = std::min(marks.size() / kWord * kWord, kMostAtOnce);
    std::uint64_t sums = 0;
    for (std::size_t i = 0; i < size; i += kWord) {
      std::uint64_t word = 0;
      std::memcpy(&word, &marks[i], kWord);
      sums += word;
    }
    count += static_cast<int>(sums * 0x0101010101010101 >> 56);
    marks = marks.subspan(size);
  }
  for (const std::uint8_t mark : marks) count += mark;
  return count;
}

void drawMarkedRow(PixelFormat format, const std::uint8_t* row, const std::uint8_t* marks,
                   int width, std::uint8_t* rgb, Simd simd) {
  GRIDCAST_DISPATCH(draw, simd)(format, row, marks, width, rgb);
}

}  // namespace gridcast::internal
#endif
