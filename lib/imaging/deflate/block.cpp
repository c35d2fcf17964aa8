#include "imaging/deflate/block.hpp"

#include <algorithm>

namespace gridcast::internal::deflate {
namespace {

// A bit that says "not the last block", and two for the type.
constexpr Bits kStoredBlock{0 << 1, 3};
constexpr Bits kBlockWithOwnCodes{2 << 1, 3};

constexpr std::size_t kMostStored = 0xffff;

constexpr Bits sizeOfStoredBlock(std::size_t bytes) {
  return Bits{bytes, 16}.then({bytes ^ kMostStored, 16});
}

/// The header encodes the code lengths in a third alphabet: 0 to 15, and three kinds of repeat.
class CodeLengthEncoder {
 public:
  void add(std::span<const std::uint8_t> lengths) {
    for (std::size_t i = 0, same = 0; i < lengths.size(); i += same) {
      for (same = 1; i + same < lengths.size() && lengths[i + same] == lengths[i];) ++same;
      addRun(lengths[i], same);
    }
  }

  void write(BitWriter& out) const {
    constexpr int kLongest = 7;
    constexpr std::array<std::size_t, kSymbols> kOrder{16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                       11, 4,  12, 3, 13, 2, 14, 1, 15};
    std::array<std::uint8_t, kSymbols> lengths{};
    std::array<Bits, kSymbols> codes;
    fitLengths(counts_, kLongest, lengths);
    assignCodes(lengths, codes);
    out.put({kSymbols - 4, 4});
    for (const std::size_t symbol : kOrder) out.put({lengths[symbol], 3});
    for (const Token& token : std::span(tokens_).first(size_))
      out.put(codes[token.symbol].then({token.place, token.placeBits}));
  }

 private:
  static constexpr std::size_t kSymbols = 19;

  struct Token {
    std::uint8_t symbol;
    std::uint8_t place;
    std::uint8_t placeBits;
  };
  struct Repeat {
    std::uint8_t symbol;
    std::size_t least;
    std::uint8_t placeBits;
  };
  static constexpr Repeat kPrevious{16, 3, 2};
  static constexpr Repeat kFewZeros{17, 3, 3};
  static constexpr Repeat kManyZeros{18, 11, 7};

  void addToken(Token token) {
    tokens_[size_++] = token;
    ++counts_[token.symbol];
  }

  /// Returns how many of `count` are left over.
  std::size_t addRepeats(Repeat repeat, std::size_t count) {
    while (count >= repeat.least) {
      const std::size_t place =
          std::min(count - repeat.least, (std::size_t{1} << repeat.placeBits) - 1);
      addToken({repeat.symbol, static_cast<std::uint8_t>(place), repeat.placeBits});
      count -= repeat.least + place;
    }
    return count;
  }

  void addRun(std::uint8_t length, std::size_t count) {
    if (length == 0) {
      count = addRepeats(kFewZeros, addRepeats(kManyZeros, count));
    } else {
      addToken({length});
      count = addRepeats(kPrevious, count - 1);
    }
    for (; count > 0; --count) addToken({length});
  }

  std::array<Token, kMostSymbols + kDistanceSymbols> tokens_{};
  std::size_t size_ = 0;
  std::array<std::uint32_t, kSymbols> counts_{};
};

}  // namespace

BlockCodes::BlockCodes(const BySymbol<std::uint8_t>& lengths, BitWriter& out) {
  assignCodes(lengths.main, codes_.main);
  assignCodes(lengths.distance, codes_.distance);
  out.put(kBlockWithOwnCodes.then({kMostSymbols - 257, 5}).then({kDistanceSymbols - 1, 5}));
  CodeLengthEncoder encoder;
  encoder.add(lengths.main);
  encoder.add(lengths.distance);
  encoder.write(out);
}

Bits BlockCodes::length(std::uint32_t bytes) const {
  const auto [symbol, place] = rangedLength(bytes);
  return codes_.main[symbol].then(place);
}

Bits BlockCodes::distance(std::uint32_t bytes) const {
  const auto [symbol, place] = rangedDistance(bytes);
  return codes_.distance[symbol].then(place);
}

std::uint8_t* BlockCodes::finish(BitWriter out) const {
  // An empty stored block is the format's way of getting to the end of a byte.
  out.put(codes_.main[kEndOfBlock].then(kStoredBlock));
  out.finishByte();
  out.put(sizeOfStoredBlock(0));
  return out.finishByte();
}

std::uint8_t* writeStored(std::span<const std::uint8_t> bytes, std::uint8_t* out) {
  while (!bytes.empty()) {
    const std::size_t size = std::min(bytes.size(), kMostStored);
    BitWriter header(out);
    header.put(kStoredBlock);
    header.finishByte();
    header.put(sizeOfStoredBlock(size));
    out = std::copy_n(bytes.data(), size, header.finishByte());
    bytes = bytes.subspan(size);
  }
  return out;
}

std::size_t storedSize(std::size_t bytes) {
  constexpr std::size_t kHeader = 5;
  return bytes + kHeader * ((bytes + kMostStored - 1) / kMostStored);
}

}  // namespace gridcast::internal::deflate
