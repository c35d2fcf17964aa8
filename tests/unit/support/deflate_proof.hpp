#pragma once

#include <libdeflate.h>

#include <algorithm>
#include <string>

#include "imaging/codec/png_file.hpp"
#include "imaging/codec/png_piece.hpp"
#include "imaging/codec/zlib.hpp"
#include "imaging/deflate/block.hpp"
#include "imaging/image/image.hpp"

namespace gridcast::internal::testing {

/// What goes wrong when a picture is deflated in one mode, or nothing. libdeflate must inflate it
/// to the filtered rows, every target must write the same bytes, and they must not outgrow stored
/// ones.
inline std::string flawInDeflating(const Image& image, PieceDeflater::Mode mode) {
  std::string first;
  for (const Simd simd : supportedSimd()) {
    Scanlines rows{nullptr, image.rowBytes(), image.size().height};
    Buffer memory(rows.size());
    rows.first = memory.data();
    for (int y = 0; y < rows.count; ++y) std::copy_n(image.row(y), rows.rowBytes, rows.samples(y));
    PieceDeflater deflater(simd);
    const bool prefersPhrases = deflater.choose(rows) == PieceDeflater::Mode::Phrases;
    const std::string block(deflater.compress(rows, mode));
    if (block.size() > deflate::storedSize(rows.size())) return "it grew";

    std::string stream = "\x78\x01" + block;
    png::appendBigEndian(stream.append(memoryOf(deflate::kLastBlock)),
                         libdeflate_adler32(1, rows.first, rows.size()));
    Buffer inflated(rows.size());
    if (inflateStream(stream, Wrapping::Zlib, {inflated.data(), inflated.size()}) != rows.size() ||
        inflated.view() != memory.view())
      return "it does not inflate to what went in";

    stream += prefersPhrases ? 'P' : 'R';
    if (first.empty()) first = stream;
    if (stream != first) return "the targets disagree";
  }
  return {};
}

}  // namespace gridcast::internal::testing
