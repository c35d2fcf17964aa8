#pragma once

#include <array>
#include <span>

#include "imaging/deflate/phrase.hpp"
#include "imaging/image/scanlines.hpp"

namespace gridcast::internal::deflate {

/// The bits of every phrase, in a block whose codes are fitted to its phrases.
class PhraseCodes {
 public:
  /// Writes the block's header.
  PhraseCodes(std::span<const Phrase> phrases, const Scanlines& rows, BitWriter& out);

  [[nodiscard]] const BlockCodes& block() const { return block_; }

  /// A fresh phrase gets more bits than a BitWriter takes, and must be sent as the next two.
  [[nodiscard]] Bits whole(Phrase phrase) const {
    const std::size_t shape = phrase.shape();
    return {values_[shape] + (std::uint64_t{phrase.detail()} << placeShifts_[shape]),
            counts_[shape]};
  }
  [[nodiscard]] Bits pixel(const std::uint8_t* rgb) const {
    return block_.literal(rgb[0]).then(block_.literal(rgb[1])).then(block_.literal(rgb[2]));
  }
  [[nodiscard]] Bits repeatsOfFresh(Phrase phrase) const {
    return {values_[phrase.shape()], counts_[phrase.shape()] - kTooMany};
  }

 private:
  static constexpr std::uint64_t kTooMany = 64;

  BlockCodes block_;

  // One array for each field, so that an index needs no scaling. A value has the start of its
  // distance's range taken off, so that adding the whole distance leaves the place in that range.
  std::array<std::uint64_t, Phrase::kShapes> values_;
  std::array<std::uint8_t, Phrase::kShapes> placeShifts_;
  std::array<std::uint8_t, Phrase::kShapes> counts_;
};

}  // namespace gridcast::internal::deflate
