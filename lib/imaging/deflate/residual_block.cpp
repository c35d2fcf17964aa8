#include "imaging/deflate/residual_block.hpp"

#include <algorithm>
#include <array>

#include "base/simd/dispatch.hpp"
#include "imaging/deflate/residual_codes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "imaging/deflate/residual_block.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridcast::internal::deflate::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t kChunk = ResidualCodes::kChunk;
constexpr hn::CappedTag<std::uint8_t, kChunk> kByte;
constexpr std::size_t kLanes = hn::MaxLanes(kByte);
using Bytes = decltype(hn::Zero(kByte));

HWY_INLINE bool isZero(const std::uint8_t* chunk) {
  Bytes any = hn::Zero(kByte);
  for (std::size_t i = 0; i < kChunk; i += kLanes) any = any | hn::LoadU(kByte, chunk + i);
  return hn::AllTrue(kByte, any == hn::Zero(kByte));
}

/// The codes of some chunks, on their way to the stream. A group is eight bytes, or a run of zeros.
/// Listing many before any is written keeps the long work of the vectors from holding up the
/// writer.
struct Groups {
  static constexpr std::size_t kChunks = 16;
  static constexpr std::size_t kInChunk = kChunk / 8;
  using Field = std::array<std::uint64_t, kChunks * kInChunk>;

  HWY_INLINE void write(std::size_t count, BitWriter& out) const {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count; ++i) {
      if (HWY_LIKELY(counts[i] <= BitWriter::kMostAtOnce)) {
        out.put({values[i], counts[i]});
      } else {
        out.put({values[i] % (std::uint64_t{1} << firstCounts[i]), firstCounts[i]});
        out.put({secondValues[i], counts[i] - firstCounts[i]});
      }
    }
  }

  Field values;  ///< As much of a group as fits.
  Field counts;
  // For a group that is too long, and must be written as two halves.
  Field firstCounts;
  Field secondValues;
};
static_assert(std::uint64_t{4} * (ResidualCodes::kLongestPrefix + 8) <= BitWriter::kMostAtOnce);

#if HWY_TARGET == HWY_SCALAR

class ChunkCoder {
 public:
  explicit ChunkCoder(const ResidualCodes& codes) : block_(codes.block()) {}

  HWY_INLINE void list(const std::uint8_t* chunk, Groups& groups, std::size_t at) const {
    for (std::size_t i = 0; i < kChunk; i += 8, ++at) {
      std::array<Bits, 2> halves;
      for (std::size_t j = 0; j < 8; ++j)
        halves[j / 4] = halves[j / 4].then(block_.literal(chunk[i + j]));
      const Bits whole = halves[0].then(halves[1]);
      groups.values[at] = whole.value;
      groups.counts[at] = whole.count;
      groups.firstCounts[at] = halves[0].count;
      groups.secondValues[at] = halves[1].value;
    }
  }

 private:
  const BlockCodes& block_;
};

#else

/// Looks up the codes of a vector of bytes, and joins them in eights.
class ChunkCoder {
 public:
  explicit ChunkCoder(const ResidualCodes& codes)
      : positive_(tablesFrom(codes, 0)),
        negative_(tablesFrom(codes, 256 - ResidualCodes::kNear)),
        reversedLow_(tableOf([](std::uint32_t nibble) { return reversed(nibble, 8); })),
        reversedHigh_(tableOf([](std::uint32_t nibble) { return reversed(nibble, 4); })),
        prefixBits_(codes.prefixBits()) {}

  HWY_INLINE void list(const std::uint8_t* chunk, Groups& groups, std::size_t at) const {
    for (std::size_t i = 0; i < kChunk; i += kLanes, at += kLanes / 8) {
      const Codes codes = lookUp(hn::LoadU(kByte, chunk + i));
      const Words bits = hn::BitCast(kWord, codes.bits);
      const Words bits0 = bits & hn::Set(kWord, 255);
      const Words bits2 = hn::ShiftRight<16>(bits) & hn::Set(kWord, 255);
      const Words bitsOfPairs = bits + hn::ShiftRight<8>(bits);
      const Words bits01 = bitsOfPairs & hn::Set(kWord, 255);
      const Words pair01 = lowHalves(codes.even) | lowHalves(codes.odd) << bits0;
      const Words pair23 = hn::ShiftRight<16>(codes.even) | hn::ShiftRight<16>(codes.odd) << bits2;
      const Words bitsOfFours = (bits01 + hn::ShiftRight<16>(bitsOfPairs)) & hn::Set(kWord, 255);
      const Longs first = evenWords(pair01) | evenWords(pair23) << evenWords(bits01);
      const Longs second = oddWords(pair01) | oddWords(pair23) << oddWords(bits01);
      const Longs firstCount = evenWords(bitsOfFours);
      hn::StoreU(first | second << firstCount, kLong, &groups.values[at]);
      hn::StoreU(firstCount + oddWords(bitsOfFours), kLong, &groups.counts[at]);
      hn::StoreU(firstCount, kLong, &groups.firstCounts[at]);
      hn::StoreU(second, kLong, &groups.secondValues[at]);
    }
  }

 private:
  static constexpr hn::Repartition<std::int8_t, decltype(kByte)> kSigned{};
  static constexpr hn::Repartition<std::uint16_t, decltype(kByte)> kHalf{};
  static constexpr hn::Repartition<std::uint32_t, decltype(kByte)> kWord{};
  static constexpr hn::Repartition<std::uint64_t, decltype(kByte)> kLong{};
  using Words = decltype(hn::Zero(kWord));
  using Longs = decltype(hn::Zero(kLong));

  struct Tables {
    Bytes values;
    Bytes bits;
  };
  struct Codes {
    Words even;  ///< The codes of the first and third byte of each word, in 16 bits each.
    Words odd;
    Bytes bits;
  };

  template <class Entry>
  static Bytes tableOf(Entry entry) {
    alignas(16) std::array<std::uint8_t, 16> table{};
    for (std::uint32_t i = 0; i < table.size(); ++i) table[i] = static_cast<std::uint8_t>(entry(i));
    return hn::LoadDup128(kByte, table.data());
  }

  static Tables tablesFrom(const ResidualCodes& codes, std::uint32_t first) {
    return {tableOf([&](std::uint32_t i) { return codes.block().literal(first + i).value; }),
            tableOf([&](std::uint32_t i) { return codes.block().literal(first + i).count; })};
  }

  static HWY_INLINE Words lowHalves(Words words) { return words & hn::Set(kWord, 0xffff); }
  static HWY_INLINE Longs evenWords(Words words) {
    return hn::BitCast(kLong, words) & hn::Set(kLong, 0xffffffff);
  }
  static HWY_INLINE Longs oddWords(Words words) {
    return hn::ShiftRight<32>(hn::BitCast(kLong, words));
  }

  [[nodiscard]] HWY_INLINE Codes lookUp(Bytes bytes) const {
    const Bytes low = bytes & hn::Set(kByte, 15);
    const Bytes high = hn::ShiftRight<4>(bytes + hn::Set(kByte, ResidualCodes::kNear));
    const auto isNegative = high == hn::Zero(kByte);
    const auto isFar = hn::RebindMask(kByte, hn::BitCast(kSigned, high) > hn::Set(kSigned, 1));
    const auto choose = [&](Bytes Tables::*table, int ifFar) HWY_ATTR {
      return hn::IfThenElse(isFar, hn::Set(kByte, static_cast<std::uint8_t>(ifFar)),
                            hn::IfThenElse(isNegative, hn::TableLookupBytes(negative_.*table, low),
                                           hn::TableLookupBytes(positive_.*table, low)));
    };
    const auto starts = hn::BitCast(kHalf, choose(&Tables::values, (1 << prefixBits_) - 1));
    const auto ends = hn::BitCast(
        kHalf, hn::IfThenElseZero(isFar, hn::TableLookupBytes(reversedLow_, low) |
                                             hn::TableLookupBytes(reversedHigh_, high)));
    const auto lowByte = hn::Set(kHalf, 255);
    return {hn::BitCast(kWord, (starts & lowByte) | hn::ShiftLeftSame(ends & lowByte, prefixBits_)),
            hn::BitCast(kWord, hn::ShiftRight<8>(starts) |
                                   hn::ShiftLeftSame(hn::ShiftRight<8>(ends), prefixBits_)),
            choose(&Tables::bits, prefixBits_ + 8)};
  }

  Tables positive_;
  Tables negative_;
  Bytes reversedLow_;
  Bytes reversedHigh_;
  int prefixBits_;
};

#endif

BitWriter putResiduals(std::span<const std::uint8_t> bytes, const ResidualCodes& codes,
                       BitWriter start) {
  BitWriter out = start;
  const ChunkCoder coder(codes);
  const Bits zeroChunk = codes.zeroChunk();
  alignas(64) Groups groups;
  while (bytes.size() >= kChunk) {
    std::size_t count = 0;
    for (std::size_t left = std::min(Groups::kChunks, bytes.size() / kChunk); left > 0; --left) {
      if (isZero(bytes.data())) {
        groups.values[count] = zeroChunk.value;
        groups.counts[count++] = zeroChunk.count;
      } else {
        coder.list(bytes.data(), groups, count);
        count += Groups::kInChunk;
      }
      bytes = bytes.subspan(kChunk);
    }
    groups.write(count, out);
  }
  for (const std::uint8_t byte : bytes) out.put(codes.block().literal(byte));
  return out;
}

}  // namespace
}  // namespace gridcast::internal::deflate::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridcast::internal::deflate {

std::uint8_t* writeResiduals(std::span<const std::uint8_t> bytes, std::uint8_t* out, Simd simd) {
  BitWriter writer(out);
  const ResidualCodes codes(bytes, writer);
  return codes.block().finish(GRIDCAST_DISPATCH(putResiduals, simd)(bytes, codes, writer));
}

}  // namespace gridcast::internal::deflate
#endif
