#include "imaging/codec/png_piece.hpp"

#include <algorithm>

#include "imaging/codec/png_filters.hpp"
#include "imaging/deflate/phrase_block.hpp"
#include "imaging/deflate/residual_block.hpp"
#include "imaging/deflate/residual_codes.hpp"

namespace gridcast::internal {

PieceDeflater::Mode PieceDeflater::choose(const Scanlines& rows) {
  // Only the last row of a probe is counted. Those before it show which colours recur.
  constexpr std::size_t kProbeBytes = 8192;
  constexpr int kRowsForEachProbe = 64;
  const int height = std::min(rows.count, 2 + static_cast<int>(kProbeBytes / rows.stride()));
  const int probes = std::clamp(rows.count / kRowsForEachProbe, 1, 4);
  const auto total = [&](auto bitsOf) {
    std::size_t bits = 0;
    for (int i = 0; i < probes; ++i) {
      const int top = (rows.count - height) * (2 * i + 1) / (2 * probes);
      bits += (this->*bitsOf)(rows.part({top, top + height}));
    }
    return bits;
  };
  // Residuals take a bit for each byte at the least, but for long runs, where phrases do well too.
  const std::size_t phrases = total(&PieceDeflater::bitsAsPhrases);
  const bool isClear = phrases <= probes * rows.rowBytes;
  return isClear || phrases <= total(&PieceDeflater::bitsAsResiduals) ? Mode::Phrases
                                                                      : Mode::Residuals;
}

std::size_t PieceDeflater::bitsAsPhrases(const Scanlines& probe) {
  const auto phrases = finder_.find(probe, simd_);
  const auto lastRow = std::find(phrases.rbegin(), phrases.rend(), deflate::Phrase::startOfRow());
  return deflate::estimateBits({lastRow.base(), phrases.end()});
}

std::size_t PieceDeflater::bitsAsResiduals(const Scanlines& probe) {
  const Scanlines pair = probe.part({std::max(0, probe.count - 2), probe.count});
  out_.reset(pair.size());
  std::copy_n(pair.first, pair.size(), out_.data());
  const Scanlines copy{out_.data(), pair.rowBytes, pair.count};
  png::filterByPaeth(copy, simd_);
  return deflate::ResidualCodes::estimateBits(copy.bytes().last(copy.stride()));
}

std::string_view PieceDeflater::compress(const Scanlines& rows, Mode mode) {
  constexpr std::size_t kRoomForHeader = 1024;
  out_.reset(kRoomForHeader + 2 * rows.size());  // No byte costs as much as 16 bits.
  const std::uint8_t* end = nullptr;
  if (mode == Mode::Phrases) {
    for (int y = 0; y < rows.count; ++y)
      rows.samples(y)[-1] = static_cast<std::uint8_t>(png::RowFilter::None);
    end = deflate::writePhrases(finder_.find(rows, simd_), rows, out_.data(), simd_);
  } else {
    png::filterByPaeth(rows, simd_);
    end = deflate::writeResiduals(rows.bytes(), out_.data(), simd_);
  }
  if (end > out_.data() + deflate::storedSize(rows.size()))
    end = deflate::writeStored(rows.bytes(), out_.data());
  return out_.view().substr(0, end - out_.data());
}

}  // namespace gridcast::internal
