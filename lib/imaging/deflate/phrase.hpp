#pragma once

#include <cstdint>

#include "imaging/deflate/block.hpp"

namespace gridcast::internal::deflate {

constexpr std::uint32_t kPixelBytes = 3;

/// From 1 to 64 neighbouring pixels of a row, and how to send them. It is one word, so that vectors
/// can make many at once.
struct Phrase {
  static constexpr std::uint32_t kMostPixels = 64;

  // The head says where the first pixel comes from. Most heads are the symbol of the distance to an
  // earlier pixel of its colour, which the other pixels then repeat. These four are the rest. No
  // pixel lies so near that it would need the first two as symbols.
  static constexpr std::uint32_t kLeft = 0;   ///< Each pixel repeats the one to its left.
  static constexpr std::uint32_t kAbove = 1;  ///< Each repeats the one above it.
  static constexpr std::uint32_t kFresh = kDistanceSymbols;  ///< The first is sent as literals.
  static constexpr std::uint32_t kFilterByte = kDistanceSymbols + 1;  ///< It starts a row.
  static constexpr std::uint32_t kHeads = kDistanceSymbols + 2;

  // From the bottom, the word holds the head and the number of pixels less one, which make its
  // shape, and then its detail.
  static constexpr int kPixelsShift = 5;
  static constexpr int kDetailShift = 11;
  static constexpr std::uint32_t kShapes = 1U << kDetailShift;
  static_assert(kHeads == 1U << kPixelsShift && kShapes == kHeads * kMostPixels);

  static constexpr Phrase of(std::uint32_t head, std::uint32_t pixels) {
    return {head | (pixels - 1) << kPixelsShift};
  }
  static constexpr Phrase startOfRow() { return of(kFilterByte, 1); }
  static constexpr bool isDistance(std::uint32_t head) { return head > kAbove && head < kFresh; }

  [[nodiscard]] constexpr std::uint32_t head() const { return word % kHeads; }
  [[nodiscard]] constexpr std::uint32_t shape() const { return word % kShapes; }

  /// A distance less one, or the offset of a fresh pixel in the rows.
  [[nodiscard]] constexpr std::uint32_t detail() const { return word >> kDetailShift; }

  /// How many of its pixels are sent as one match, after the head.
  [[nodiscard]] constexpr std::uint32_t repeats() const {
    return (shape() >> kPixelsShift) + (head() <= kAbove ? 1 : 0);
  }

  friend constexpr bool operator==(Phrase, Phrase) = default;

  std::uint32_t word;
};

}  // namespace gridcast::internal::deflate
