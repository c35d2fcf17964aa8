#include "imaging/deflate/phrase_finder.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cstring>
#include <utility>

#include "base/simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "imaging/deflate/phrase_finder.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridcast::internal::deflate::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Kind = Phrase::Kind;

constexpr hn::CappedTag<std::uint32_t, 16> kWord;
constexpr hn::RebindToSigned<decltype(kWord)> kInt;
constexpr hn::Rebind<float, decltype(kWord)> kFloat;
constexpr std::uint32_t kLanes = hn::MaxLanes(kWord);
using Words = decltype(hn::Zero(kWord));
using Mask = decltype(hn::FirstN(kWord, 0));

/// No phrase leaves its block of pixels, so one machine word has a bit for each of them.
constexpr std::uint32_t kBlock = Phrase::kMostPixels;

// Pixels are compared by their hashes. An odd factor loses nothing of 24 bits, so equal hashes are
// equal colours. The top of a hash picks a slot in the table of recent colours. The slot keeps the
// rest of it above the pixel's offset, so subtracting what it held gives the distance back to the
// same colour, or else a number far beyond the window.
constexpr std::uint32_t kHashFactor = 0x9e3779U << 8;
constexpr std::uint32_t kNoColor = 1;
constexpr int kSlotBits = 24 - (32 - PhraseFinder::kOffsetBits);
constexpr std::size_t kSlots = std::size_t{1} << kSlotBits;

/// Offsets are counted from here, so that an empty slot lies outside the window of every pixel.
constexpr std::uint32_t kOrigin = kWindow + 1;

HWY_INLINE Words splat(std::uint32_t value) { return hn::Set(kWord, value); }

HWY_INLINE std::uint64_t bitsOf(Mask mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(kWord, mask, bytes.data());
  return bytes[0] | (kLanes > 8 ? bytes[1] << 8 : 0);
}

HWY_INLINE Mask maskOf(std::uint64_t bits) {
  return hn::LoadMaskBits(kWord, reinterpret_cast<const std::uint8_t*>(&bits));
}

/// Moves the lanes whose bits are set to the front. Where that is no instruction, Highway's own way
/// copies its table on every call.
HWY_INLINE Words keepLanes(Words words, std::uint64_t bits) {
#if HWY_TARGET <= HWY_AVX3 || HWY_TARGET == HWY_SCALAR
  return hn::Compress(words, maskOf(bits));
#else
  static constexpr auto kOrders = [] {
    std::array<std::array<std::int32_t, kLanes>, 1 << kLanes> orders{};
    for (std::uint32_t set = 0; set < orders.size(); ++set) {
      for (std::uint32_t rest = set, i = 0; rest != 0; rest &= rest - 1)
        orders[set][i++] = std::countr_zero(rest);
    }
    return orders;
  }();
  return hn::TableLookupLanes(words,
                              hn::SetTableIndices(kWord, kOrders[bits % kOrders.size()].data()));
#endif
}

/// One pixel in each lane, with any fourth byte.
HWY_INLINE Words loadPixels(const std::uint8_t* rgb) {
#if HWY_TARGET == HWY_SCALAR
  std::uint32_t word = 0;
  std::memcpy(&word, rgb, sizeof word);
  return splat(word);
#else
  // Give each 16 bytes their three words, and then spread those over four.
  constexpr hn::Repartition<std::uint8_t, decltype(kWord)> kByte;
  static constexpr std::array<std::int32_t, 16> kWords{0, 1, 2, 0, 3, 4,  5, 0,
                                                       6, 7, 8, 0, 9, 10, 11};
  alignas(16) static constexpr std::array<std::uint8_t, 16> kBytes{0, 1, 2, 0, 3, 4,  5,  0,
                                                                   6, 7, 8, 0, 9, 10, 11, 0};
  const Words words = hn::TableLookupLanes(hn::BitCast(kWord, hn::LoadU(kByte, rgb)),
                                           hn::SetTableIndices(kWord, kWords.data()));
  return hn::BitCast(
      kWord, hn::TableLookupBytes(hn::BitCast(kByte, words), hn::LoadDup128(kByte, kBytes.data())));
#endif
}

/// The pixels of a block that begin a phrase, from those that equal the one to the left or above.
HWY_INLINE std::uint64_t startsIn(std::uint64_t likeLeft, std::uint64_t likeAbove) {
  // The left is cheaper to refer to, so copying from above begins only where the colour changes.
  // It then goes on as long as it can: a carry runs through a stretch of ones and clears them.
  const std::uint64_t changes = likeAbove & ~likeLeft;
  const std::uint64_t copied = (likeAbove & ~(likeAbove + changes)) | changes;
  const std::uint64_t afterCopied = copied << 1;
  return (copied & ~afterCopied) | (~copied & (~likeLeft | afterCopied)) | 1;
}

/// Works through a row in three passes, of which only the second must take one phrase at a time.
class RowFinder {
 public:
  RowFinder(std::uint32_t width, Buffer& scratch) : width_(width) {
    const std::size_t room = (width / kBlock + 3) * std::size_t{kBlock};
    scratch.reset((kSlots + 5 * room) * sizeof(std::uint32_t));
    recent_ = scratch.as<std::uint32_t>();
    std::fill_n(recent_, kSlots, 0);
    std::fill_n(recent_ + kSlots, 2 * room, kNoColor);
    row_ = recent_ + kSlots + kBlock;
    above_ = row_ + room;
    starts_ = recent_ + kSlots + 2 * room;
    keys_ = starts_ + room;
    distances_ = keys_ + room;
  }

  /// Returns how many phrases it wrote.
  std::size_t find(const std::uint8_t* rgb, std::uint32_t offset, std::uint32_t* phrases) {
    std::uint32_t* const row = row_;
    for (std::size_t x = 0, end = width_; x < end; x += kLanes)
      hn::Store(loadPixels(rgb + kPixelBytes * x) * splat(kHashFactor), kWord, row + x);
    const std::size_t count = findStarts(kOrigin + offset);
    recall(count);
    finish(count, phrases);
    if (const bool rowFitsWindow = kPixelBytes * width_ < kWindow; rowFitsWindow)
      std::swap(row_, above_);
    return count;
  }

 private:
  /// Lists the first pixel of each phrase. A start is laid out as a Phrase, with the place in its
  /// block for a length and its slot at the bottom. A key is what goes into that slot.
  [[nodiscard]] std::size_t findStarts(std::uint32_t offset) const {
    const auto [width, row, above, starts, keys] = std::tuple(width_, row_, above_, starts_, keys_);
    std::size_t count = 0;
    for (std::uint32_t block = 0; block < width; block += kBlock) {
      std::uint64_t likeLeft = 0;
      std::uint64_t likeAbove = 0;
      for (std::uint32_t i = 0; i < kBlock; i += kLanes) {
        const Words hashes = hn::Load(kWord, row + block + i);
        likeLeft |= bitsOf(hashes == hn::LoadU(kWord, row + block + i - 1)) << i;
        likeAbove |= bitsOf(hashes == hn::Load(kWord, above + block + i)) << i;
      }
      const std::uint64_t inRow = ~std::uint64_t{0} >> (kBlock - std::min(kBlock, width - block));
      std::uint64_t chosen = startsIn(likeLeft, likeAbove) & inRow;
      for (std::uint32_t i = 0; chosen != 0; i += kLanes, chosen >>= kLanes) {
        const Words hashes = hn::Load(kWord, row + block + i);
        const Words places = hn::Iota(kWord, 0) + splat(i);
        const Words kinds = hn::IfThenElse(
            maskOf(likeLeft >> i), splat(Phrase::wordOf(Kind::Left)),
            hn::IfThenElse(maskOf(likeAbove >> i), splat(Phrase::wordOf(Kind::Above)),
                           splat(Phrase::wordOf(Kind::Fresh))));
        const Words start = kinds | hn::ShiftLeft<Phrase::kShapeShift>(places) |
                            hn::ShiftRight<32 - kSlotBits>(hashes);
        const Words offsets = places + places + places + splat(offset + kPixelBytes * block);
        hn::StoreU(keepLanes(start, chosen), kWord, starts + count);
        hn::StoreU(keepLanes(hn::ShiftLeft<kSlotBits>(hashes) | offsets, chosen), kWord,
                   keys + count);
        count += hwy::PopCount(chosen % (1U << kLanes));
      }
    }
    starts[count] = width % kBlock << Phrase::kShapeShift;  // Where the last phrase ends.
    return count;
  }

  void recall(std::size_t count) const {
    const std::uint32_t* starts = starts_;
    const auto swapIn = [recent = recent_, keys = keys_, distances = distances_](
                            std::size_t i, std::uint16_t slot) {
      const std::uint32_t key = keys[i];
      distances[i] = key - std::exchange(recent[slot], key);
    };
    // Some processors let no load pass a store whose address is unknown, so slots are read early.
    std::size_t i = 0;
    for (; i + 4 <= count; i += 4) {
      const std::array slots{starts[i], starts[i + 1], starts[i + 2], starts[i + 3]};
      for (std::size_t j = 0; j < slots.size(); ++j) swapIn(i + j, slots[j] & 0xffff);
    }
    for (; i < count; ++i) swapIn(i, starts[i] & 0xffff);
  }

  /// `rangedDistance`, as a head and a place. In a float, the exponent and the first bit of the
  /// mantissa are the symbol, and clearing the other bits leaves the start of the range.
  static HWY_INLINE Words headsFor(Words distances) {
    constexpr int kRest = 22;
    constexpr std::uint32_t kExponentBias = 127;
    const Words offsets = (distances - splat(1)) & splat(kWindow - 1);
    const Words top = hn::ShiftRight<kRest>(
        hn::BitCast(kWord, hn::ConvertTo(kFloat, hn::BitCast(kInt, offsets))));
    const auto rangeStart = hn::ConvertTo(kInt, hn::BitCast(kFloat, hn::ShiftLeft<kRest>(top)));
    return hn::ShiftLeft<Phrase::kHeadShift>(top - splat(2 * kExponentBias)) |
           (offsets - hn::BitCast(kWord, rangeStart));
  }

  void finish(std::size_t count, std::uint32_t* phrases) const {
    const auto [starts, keys, allDistances] = std::tuple(starts_, keys_, distances_);
    const Words lengthBits = splat((kBlock - 1) << Phrase::kShapeShift);
    const Words fresh = splat(Phrase::wordOf(Kind::Fresh));
    for (std::size_t i = 0; i < count; i += kLanes) {
      const Words start = hn::Load(kWord, starts + i);
      const Words nextPlace = hn::LoadU(kWord, starts + i + 1) & lengthBits;
      const Words length = (nextPlace - (start & lengthBits) - splat(1)) & lengthBits;
      const Words kind = start & fresh;
      const Words distances = hn::Load(kWord, allDistances + i);
      const Words offset =
          (hn::Load(kWord, keys + i) & splat((1U << PhraseFinder::kOffsetBits) - 1)) -
          splat(kOrigin);
      const Words newColor = hn::IfThenElse(
          distances < splat(kWindow + 1),
          splat(Phrase::wordOf(Kind::Recalled)) | headsFor(distances), fresh | offset);
      const Words repeat = kind | splat(Phrase::kNoHead << Phrase::kHeadShift);
      hn::StoreU(hn::IfThenElse(kind == fresh, newColor, repeat) | length, kWord, phrases + i);
    }
  }

  std::uint32_t width_;
  std::uint32_t* recent_;
  std::uint32_t* row_;  ///< Hashes, with kNoColor before the first.
  std::uint32_t* above_;
  std::uint32_t* starts_;
  std::uint32_t* keys_;
  std::uint32_t* distances_;
};

std::size_t findPhrases(const Scanlines& rows, Buffer& scratch, std::uint32_t* phrases) {
  RowFinder finder(static_cast<std::uint32_t>(rows.rowBytes / kPixelBytes), scratch);
  std::uint32_t* end = phrases;
  std::span<const std::uint32_t> last;
  int sameRows = 0;
  for (int y = 0; y < rows.count; ++y) {
    const std::uint8_t* rgb = rows.samples(y);
    sameRows =
        y > 0 && std::memcmp(rgb, rows.samples(y - 1), rows.rowBytes) == 0 ? sameRows + 1 : 0;
    *end++ = Phrase::startOfRow().word;
    if (sameRows >= 2) {
      // The last row was a copy too, so its phrases refer to nothing but it and its original.
      std::copy(last.begin(), last.end(), end);
    } else {
      last = {end, finder.find(rgb, static_cast<std::uint32_t>(rgb - rows.first), end)};
    }
    end += last.size();
  }
  return end - phrases;
}

}  // namespace
}  // namespace gridcast::internal::deflate::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridcast::internal::deflate {

std::span<const Phrase> PhraseFinder::find(const Scanlines& rows, Simd simd) {
  assert(rows.size() <= kMostBytes);
  phrases_.reset((rows.rowBytes / kPixelBytes + 1) * rows.count * sizeof(Phrase));
  return {phrases_.as<Phrase>(),
          GRIDCAST_DISPATCH(findPhrases, simd)(rows, scratch_, phrases_.as<std::uint32_t>())};
}

}  // namespace gridcast::internal::deflate
#endif
