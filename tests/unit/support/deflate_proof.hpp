#pragma once

#include <libdeflate.h>

#include <algorithm>
#include <string>

#include "imaging/codec/png_file.hpp"
#include "imaging/codec/png_piece.hpp"
#include "imaging/codec/zlib.hpp"
#include "imaging/deflate/block.hpp"
#include "imaging/deflate/match_blocks.hpp"
#include "imaging/image/image.hpp"

namespace gridcast::internal::testing {

/// The rows of a picture without a filter, in `memory`.
inline Scanlines scanlinesOf(const Image& image, Buffer& memory) {
  Scanlines rows{nullptr, image.rowBytes(), image.size().height};
  memory.reset(rows.size());
  rows.first = memory.data();
  for (int y = 0; y < rows.count; ++y) {
    rows.samples(y)[-1] = 0;
    std::copy_n(image.row(y), rows.rowBytes, rows.samples(y));
  }
  return rows;
}

inline bool inflatesTo(const std::string& blocks, const Scanlines& rows) {
  std::string stream = "\x78\x01" + blocks;
  png::appendBigEndian(stream.append(memoryOf(deflate::kLastBlock)),
                       libdeflate_adler32(1, rows.first, rows.size()));
  Buffer inflated(rows.size());
  return inflateStream(stream, Wrapping::Zlib, {inflated.data(), inflated.size()}) == rows.size() &&
         inflated.view() == memoryOf(rows.bytes());
}

/// What goes wrong when a picture is deflated in one mode, or nothing. libdeflate must inflate it
/// to the filtered rows, every target must write the same bytes, and they must not outgrow stored
/// ones.
inline std::string flawInDeflating(const Image& image, PieceDeflater::Mode mode) {
  std::string first;
  for (const Simd simd : supportedSimd()) {
    Buffer memory;
    const Scanlines rows = scanlinesOf(image, memory);
    PieceDeflater deflater(simd);
    const bool prefersPhrases = deflater.choose(rows) == PieceDeflater::Mode::Phrases;
    const std::string block(deflater.compress(rows, mode));
    if (block.size() > deflate::storedSize(rows.size())) return "it grew";
    if (!inflatesTo(block, rows)) return "it does not inflate to what went in";

    const std::string stream = block + (prefersPhrases ? 'P' : 'R');
    if (first.empty()) first = stream;
    if (stream != first) return "the targets disagree";
  }
  return {};
}

/// The same for blocks of matches, which may grow. What lies behind the rows must not matter.
inline std::string flawInMatching(const Image& image) {
  std::string first;
  for (const Simd simd : supportedSimd()) {
    Buffer memory;
    const Scanlines rows = scanlinesOf(image, memory);
    std::fill_n(rows.first + rows.size(), Buffer::kSlack, first.empty() ? 0 : 255);
    std::string blocks;
    deflate::appendMatchBlocks(rows, simd, blocks);
    if (!inflatesTo(blocks, rows)) return "it does not inflate to what went in";
    if (first.empty()) first = blocks;
    if (blocks != first) return "the targets disagree";
  }
  return {};
}

}  // namespace gridcast::internal::testing
