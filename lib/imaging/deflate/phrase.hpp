#pragma once

#include <cstdint>

#include "imaging/deflate/block.hpp"

namespace gridcast::internal::deflate {

constexpr std::uint32_t kPixelBytes = 3;

/// From 1 to 64 neighbouring pixels of a row, and how to send them. It is one word, so that vectors
/// can make many at once.
struct Phrase {
  static constexpr std::uint32_t kMostPixels = 64;

  enum class Kind : std::uint32_t {
    Left,      ///< Each repeats the pixel to its left.
    Above,     ///< Each repeats the pixel above it.
    Recalled,  ///< The first repeats an earlier pixel, and the others repeat the first.
    Fresh,     ///< The first is sent as literals, and the others repeat it.
  };

  // A head is what is sent before the repeats. For a recalled pixel it is the distance's symbol.
  static constexpr std::uint32_t kNoHead = kDistanceSymbols;
  static constexpr std::uint32_t kFilterByte = kDistanceSymbols + 1;
  static constexpr std::uint32_t kHeads = kDistanceSymbols + 2;

  // From the top, the word holds 2 bits of kind and 6 of pixels less one, which make its shape.
  // Then a fresh phrase has its offset in the rows, and any other has its head and a place.
  static constexpr int kKindShift = 30;
  static constexpr int kShapeShift = 24;
  static constexpr int kHeadShift = 16;
  static constexpr std::uint32_t kShapes = 4 * kMostPixels;

  static constexpr std::uint32_t wordOf(Kind kind) {
    return static_cast<std::uint32_t>(kind) << kKindShift;
  }
  static constexpr Phrase ofShape(std::uint32_t shape) { return {shape << kShapeShift}; }
  static constexpr Phrase startOfRow() {
    return {wordOf(Kind::Recalled) | kFilterByte << kHeadShift};
  }

  [[nodiscard]] constexpr Kind kind() const { return Kind{word >> kKindShift}; }
  [[nodiscard]] constexpr bool isFresh() const { return word >= wordOf(Kind::Fresh); }
  [[nodiscard]] constexpr std::uint32_t shape() const { return word >> kShapeShift; }
  [[nodiscard]] constexpr std::uint32_t offset() const { return word % (1U << kShapeShift); }
  [[nodiscard]] constexpr std::uint8_t head() const { return word >> kHeadShift & 0xff; }
  [[nodiscard]] constexpr std::uint16_t place() const { return word & 0xffff; }

  /// How many of its pixels are sent as one match, after the head.
  [[nodiscard]] constexpr std::uint32_t repeats() const {
    return shape() % kMostPixels + (kind() == Kind::Left || kind() == Kind::Above ? 1 : 0);
  }

  friend constexpr bool operator==(Phrase, Phrase) = default;

  std::uint32_t word;
};

}  // namespace gridcast::internal::deflate
