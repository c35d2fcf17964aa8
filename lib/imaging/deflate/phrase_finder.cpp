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

constexpr hn::CappedTag<std::uint32_t, 16> kWord;
constexpr hn::RebindToSigned<decltype(kWord)> kInt;
constexpr hn::Rebind<float, decltype(kWord)> kFloat;
constexpr std::uint32_t kLanes = hn::MaxLanes(kWord);
using Words = decltype(hn::Zero(kWord));
using Mask = decltype(hn::FirstN(kWord, 0));

/// No phrase leaves its block of pixels, so one machine word has a bit for each of them.
constexpr std::uint32_t kBlock = Phrase::kMostPixels;

// A colour is the top three bytes of a word. In the start of a phrase, the last byte holds the
// pixel's place in its block, and whether it equals its neighbours.
constexpr std::uint32_t kNoColor = 1;
constexpr std::uint32_t kLikeAbove = kBlock;
constexpr std::uint32_t kLikeLeft = 2 * kBlock;

// An odd factor loses nothing of 24 bits, so equal hashes are equal colours. The top of a hash
// picks a slot in the table of recent colours. The slot keeps the rest of it above the pixel's
// offset, so subtracting what it held gives the distance back to the same colour, or else a number
// far beyond the window.
constexpr std::uint32_t kHashFactor = 0x9e3779U << 8;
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

/// Moves the lanes whose bits are set to the front. Where that is no instruction, Highway's own way
/// copies its table on every call.
HWY_INLINE Words keepLanes(Words words, std::uint64_t bits) {
#if HWY_TARGET <= HWY_AVX3 || HWY_TARGET == HWY_SCALAR
  return hn::Compress(words, hn::LoadMaskBits(kWord, reinterpret_cast<const std::uint8_t*>(&bits)));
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

struct Colors {
  Words own;
  Words left;
};

/// One pixel in each lane. `before` is the pixel to the left of the first.
HWY_INLINE Colors loadColors(const std::uint8_t* before) {
#if HWY_TARGET == HWY_SCALAR
  std::array<std::uint32_t, 2> words{};
  std::memcpy(words.data(), before, sizeof words);
  return {splat((words[0] >> 24 | words[1] << 8) << 8), splat(words[0] << 8)};
#else
  // Give each 16 bytes their five pixels, and then spread four of those over the words.
  constexpr hn::Repartition<std::uint8_t, decltype(kWord)> kByte;
#if HWY_TARGET == HWY_AVX2
  constexpr hn::Half<decltype(kByte)> kHalf;
  const auto bytes = hn::Combine(kByte, hn::LoadU(kHalf, before + 12), hn::LoadU(kHalf, before));
#else
  static constexpr std::array<std::int32_t, 16> kWords{0, 1, 2, 3, 3, 4,  5,  6,
                                                       6, 7, 8, 9, 9, 10, 11, 12};
  const auto bytes =
      hn::BitCast(kByte, hn::TableLookupLanes(hn::BitCast(kWord, hn::LoadU(kByte, before)),
                                              hn::SetTableIndices(kWord, kWords.data())));
#endif
  using Order = std::array<std::uint8_t, 16>;
  constexpr std::uint8_t kZero = 0x80;
  alignas(16) static constexpr Order kOwn{kZero, 3, 4,  5,  kZero, 6,  7,  8,
                                          kZero, 9, 10, 11, kZero, 12, 13, 14};
  alignas(16) static constexpr Order kLeft{kZero, 0, 1, 2, kZero, 3, 4,  5,
                                           kZero, 6, 7, 8, kZero, 9, 10, 11};
  return {hn::BitCast(kWord, hn::TableLookupBytesOr0(bytes, hn::LoadDup128(kByte, kOwn.data()))),
          hn::BitCast(kWord, hn::TableLookupBytesOr0(bytes, hn::LoadDup128(kByte, kLeft.data())))};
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

/// Works through a row in four passes. Only the first looks at every pixel, and only the third must
/// take one phrase at a time.
class RowFinder {
 public:
  RowFinder(std::uint32_t width, Buffer& scratch) : width_(width) {
    const std::size_t room = (width / kBlock + 2) * std::size_t{kBlock};
    scratch.reset((kSlots + 5 * room) * sizeof(std::uint32_t));
    recent_ = scratch.as<std::uint32_t>();
    above_ = std::fill_n(recent_, kSlots, 0);
    starts_ = std::fill_n(above_, room, kNoColor);
    keys_ = starts_ + room;
    slots_ = keys_ + room;
    blocks_ = reinterpret_cast<std::uint8_t*>(slots_ + room);
  }

  /// Returns how many phrases it wrote.
  std::size_t find(const std::uint8_t* rgb, std::uint32_t offset, std::uint32_t* phrases) {
    const std::size_t count = findStarts(rgb);
    makeKeys(count, kOrigin + offset);
    recall(count);
    finish(count, phrases);
    if (const bool rowFitsWindow = kPixelBytes * width_ < kWindow; !rowFitsWindow)
      std::fill_n(above_, width_, kNoColor);
    return count;
  }

 private:
  /// Lists the first pixel of each phrase, and the number of its block.
  [[nodiscard]] std::size_t findStarts(const std::uint8_t* rgb) const {
    // The first block is copied, to give it a pixel on its left that is unlike its first.
    std::array<std::uint8_t, kPixelBytes*(kBlock + 1) + sizeof(Words)> first{};
    first[0] = ~rgb[0];
    std::copy_n(rgb, kPixelBytes * kBlock, &first[kPixelBytes]);

    const auto [width, above, starts, blocks] = std::tuple(width_, above_, starts_, blocks_);
    std::size_t count = 0;
    for (std::size_t x = 0; x < width; x += kBlock) {
      const std::uint8_t* before = x == 0 ? first.data() : rgb + kPixelBytes * (x - 1);
      std::uint64_t likeLeft = 0;
      std::uint64_t likeAbove = 0;
      alignas(64) std::array<std::uint32_t, kBlock> candidates;
#pragma GCC unroll 8
      for (std::size_t i = 0; i < kBlock; i += kLanes) {
        const auto [own, left] = loadColors(before + kPixelBytes * i);
        const Mask isLikeLeft = own == left;
        const Mask isLikeAbove = own == hn::Load(kWord, above + x + i);
        hn::Store(own, kWord, above + x + i);
        likeLeft |= bitsOf(isLikeLeft) << i;
        likeAbove |= bitsOf(isLikeAbove) << i;
        hn::Store(own | hn::IfThenElseZero(isLikeLeft, splat(kLikeLeft)) |
                      hn::IfThenElseZero(isLikeAbove, splat(kLikeAbove)) |
                      (hn::Iota(kWord, 0) + splat(i)),
                  kWord, &candidates[i]);
      }
      const std::uint64_t inRow =
          ~std::uint64_t{0} >> (kBlock - std::min<std::size_t>(kBlock, width - x));
      const std::uint64_t chosen = startsIn(likeLeft, likeAbove) & inRow;
      std::memset(blocks + count, static_cast<int>(x / kBlock), kBlock);
      if (chosen == 1) {
        starts[count++] = candidates[0];
        continue;
      }
#pragma GCC unroll 8
      for (std::size_t i = 0; i < kBlock; i += kLanes) {
        const std::uint64_t bits = (chosen >> i) % (1U << kLanes);
        hn::StoreU(keepLanes(hn::Load(kWord, &candidates[i]), bits), kWord, starts + count);
        count += hwy::PopCount(bits);
      }
    }
    starts[count] = width % kBlock;  // Where the last phrase ends.
    return count;
  }

  /// A key is what goes into the slot of a start's colour.
  void makeKeys(std::size_t count, std::uint32_t offset) const {
    const auto [starts, blocks, keys, slots] = std::tuple(starts_, blocks_, keys_, slots_);
    constexpr hn::Rebind<std::uint8_t, decltype(kWord)> kBlockNumber;
    for (std::size_t i = 0; i < count; i += kLanes) {
      const Words start = hn::Load(kWord, starts + i);
      const Words hash = hn::ShiftRight<8>(start) * splat(kHashFactor);
      const Words block = hn::PromoteTo(kWord, hn::Load(kBlockNumber, blocks + i));
      const Words x = hn::ShiftLeft<std::countr_zero(kBlock)>(block) | (start & splat(kBlock - 1));
      hn::Store(hn::ShiftRight<32 - kSlotBits>(hash), kWord, slots + i);
      hn::Store(hn::ShiftLeft<kSlotBits>(hash) | (x + x + x + splat(offset)), kWord, keys + i);
    }
  }

  /// Puts each key into its slot, and what that held in place of the slot's number.
  void recall(std::size_t count) const {
    std::uint32_t* const slots = slots_;
    const auto swapIn = [recent = recent_, keys = keys_, slots](std::size_t i, std::uint32_t slot) {
      slots[i] = std::exchange(recent[slot], keys[i]);
    };
    // Some processors let no load pass a store whose address is unknown, so slots are read early.
    std::size_t i = 0;
    for (; i + 4 <= count; i += 4) {
      const std::array four{slots[i], slots[i + 1], slots[i + 2], slots[i + 3]};
      for (std::size_t j = 0; j < four.size(); ++j) swapIn(i + j, four[j]);
    }
    for (; i < count; ++i) swapIn(i, slots[i]);
  }

  /// The head and the detail for distances less one. In a float, the exponent and the first bit of
  /// the mantissa are the symbol of `rangedDistance`.
  static HWY_INLINE Words headsFor(Words details) {
    constexpr int kRestOfMantissa = 22;
    constexpr std::uint32_t kExponentBias = 127;
    const Words top = hn::ShiftRight<kRestOfMantissa>(
        hn::BitCast(kWord, hn::ConvertTo(kFloat, hn::BitCast(kInt, details))));
    return (top - splat(2 * kExponentBias)) | hn::ShiftLeft<Phrase::kDetailShift>(details);
  }

  void finish(std::size_t count, std::uint32_t* phrases) const {
    const auto [starts, keys, earlierKeys] = std::tuple(starts_, keys_, slots_);
    for (std::size_t i = 0; i < count; i += kLanes) {
      const Words start = hn::Load(kWord, starts + i);
      const Words length = (hn::LoadU(kWord, starts + i + 1) + hn::Not(start)) & splat(kBlock - 1);
      const Words key = hn::Load(kWord, keys + i);
      const Words detail = key + hn::Not(hn::Load(kWord, earlierKeys + i));
      const Words fresh = hn::ShiftLeft<Phrase::kDetailShift>(key) +
                          splat(Phrase::kFresh - (kOrigin << Phrase::kDetailShift));
      const Words newColor = hn::IfThenElse((detail & splat(~(kWindow - 1))) == hn::Zero(kWord),
                                            headsFor(detail), fresh);
      static_assert(Phrase::kLeft == 0);
      const Words likeness = start & splat(kLikeLeft | kLikeAbove);
      const Words repeat = hn::IfThenElseZero(likeness == splat(kLikeAbove), splat(Phrase::kAbove));
      const Words head = hn::IfThenElse(likeness == hn::Zero(kWord), newColor, repeat);
      hn::StoreU(head | hn::ShiftLeft<Phrase::kPixelsShift>(length), kWord, phrases + i);
    }
  }

  std::uint32_t width_;
  std::uint32_t* recent_;
  std::uint32_t* above_;  ///< The colours of the last row, if a match can reach that.
  std::uint32_t* starts_;
  std::uint32_t* keys_;
  std::uint32_t* slots_;
  std::uint8_t* blocks_;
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
