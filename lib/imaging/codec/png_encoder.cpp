#include "imaging/codec/png_encoder.hpp"

#include <algorithm>

#include "imaging/codec/png_file.hpp"
#include "imaging/codec/zlib.hpp"

namespace gridcast::internal {
namespace {

/// Shorter pieces lose too many matches at their ends; longer ones fall out of a core's cache.
int rowsInPiece(int width) {
  constexpr int kPixels = 128 << 10;
  constexpr int kRowMultiple = 32;
  return std::max(1, kPixels / width / kRowMultiple) * kRowMultiple;
}

/// The Adler-32 of two runs of bytes together, from that of each.
std::uint32_t joinAdler(std::uint64_t first, std::uint64_t second, std::uint64_t secondBytes) {
  constexpr std::uint64_t kModulus = 65521;
  const std::uint64_t firstSum = (first & 0xffff) + kModulus - 1;  // Each sum starts at 1.
  const std::uint64_t low = (firstSum + (second & 0xffff)) % kModulus;
  const std::uint64_t high = ((first >> 16) + (second >> 16) + secondBytes * firstSum) % kModulus;
  return static_cast<std::uint32_t>(high << 16 | low);
}

}  // namespace

void PngEncoder::encodePiece(int width, Rows rows, const Paint& paint, Worker& worker,
                             EncodedPiece& piece) {
  Scanlines lines{nullptr, std::size_t{3} * width, rows.count()};
  worker.rows.reset(lines.size());
  lines.first = worker.rows.data();
  paint(rows, lines.samples(0), lines.stride(), worker.scratch);
  const std::string_view deflated = worker.deflater.compress(lines, worker.deflater.choose(lines));
  piece.adler = adler32(worker.rows.view());
  piece.rawBytes = lines.size();
  piece.chunk.clear();
  png::appendChunk(piece.chunk, "IDAT", deflated);
}

void PngEncoder::encode(Size size, const Paint& paint, const Threads& threads, const Write& write) {
  std::string start;
  png::appendHeader(start, {size});
  png::appendChunk(start, "IDAT", kZlibHeader);
  write(start);

  const int step = rowsInPiece(size.width);
  const int count = (size.height + step - 1) / step;
  const Threads used(std::min(threads.count(), count));
  while (std::ssize(workers_) < used.count()) workers_.push_back({PieceDeflater(simd_)});
  pieces_.resize(used.slots());
  std::uint32_t adler = 1;
  const auto produce = [&](int i, int slot, int worker) {
    const Rows rows{i * step, std::min(size.height, (i + 1) * step)};
    encodePiece(size.width, rows, paint, workers_[worker], pieces_[slot]);
  };
  used.stream(count, produce, [&](int /*i*/, int slot) {
    const EncodedPiece& piece = pieces_[slot];
    adler = joinAdler(adler, piece.adler, piece.rawBytes);
    write(piece.chunk);
  });

  std::string checksum(memoryOf(deflate::kLastBlock));
  png::appendBigEndian(checksum, adler);
  std::string end;
  png::appendChunk(end, "IDAT", checksum);
  png::appendChunk(end, "IEND", "");
  write(end);
}

std::string encodeFastPng(const Image& image, Simd simd) {
  const auto copy = [&](Rows rows, std::uint8_t* rgb, std::size_t stride, Buffer& /*scratch*/) {
    for (int y = rows.top; y < rows.bottom; ++y, rgb += stride)
      std::copy_n(image.row(y), image.rowBytes(), rgb);
  };
  std::string png;
  PngEncoder(simd).encode(image.size(), copy, Threads(1),
                          [&](std::string_view bytes) { png += bytes; });
  return png;
}

}  // namespace gridcast::internal
