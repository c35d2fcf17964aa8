#pragma once

#include <array>
#include <span>

#include "imaging/deflate/phrase.hpp"
#include "imaging/image/scanlines.hpp"

namespace gridcast::internal::deflate {

/// The bits of every part of a phrase, in a block whose codes are fitted to its phrases.
class PhraseCodes {
 public:
  /// Writes the block's header.
  PhraseCodes(std::span<const Phrase> phrases, const Scanlines& rows, BitWriter& out);

  [[nodiscard]] const BlockCodes& block() const { return block_; }

  [[nodiscard]] Bits pixel(const std::uint8_t* rgb) const {
    return block_.literal(rgb[0]).then(block_.literal(rgb[1])).then(block_.literal(rgb[2]));
  }
  [[nodiscard]] Bits head(Phrase phrase) const {
    const std::size_t head = phrase.head();
    return {headValues_[head] | std::uint64_t{phrase.place()} << placeShifts_[head],
            headCounts_[head]};
  }
  [[nodiscard]] Bits repeats(Phrase phrase) const {
    return {repeatValues_[phrase.shape()], repeatCounts_[phrase.shape()]};
  }

 private:
  BlockCodes block_;

  // One array for each field, so that an index needs no scaling.
  std::array<std::uint64_t, Phrase::kHeads> headValues_{};
  std::array<std::uint64_t, Phrase::kHeads> placeShifts_{};
  std::array<std::uint64_t, Phrase::kHeads> headCounts_{};
  std::array<std::uint64_t, Phrase::kShapes> repeatValues_{};
  std::array<std::uint64_t, Phrase::kShapes> repeatCounts_{};
};

}  // namespace gridcast::internal::deflate
