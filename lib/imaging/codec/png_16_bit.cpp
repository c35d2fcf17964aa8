#include "imaging/codec/png_16_bit.hpp"

#include <vector>

#include "imaging/codec/png_file.hpp"
#include "imaging/codec/png_filters.hpp"
#include "imaging/codec/zlib.hpp"

namespace gridcast::internal {

std::string encode16BitPng(const Image& image) {
  const png::Header header{image.size(), 16, png::ColorType::Rgba};
  constexpr std::size_t kPixelBytes = bytesPerPixel(PixelFormat::Rgba16);
  std::string rows;
  rows.reserve(header.filteredBytes());
  for (int y = 0; y < image.size().height; ++y) {
    rows += static_cast<char>(png::RowFilter::Sub);
    const std::uint8_t* row = image.row(y);
    for (std::size_t i = 0; i < image.rowBytes(); ++i) {
      const std::size_t byte = i ^ 1;  // A PNG has the high byte of each sample first.
      rows += static_cast<char>(row[byte] - (byte < kPixelBytes ? 0 : row[byte - kPixelBytes]));
    }
  }
  std::vector<std::uint8_t> deflated(deflateBound(rows.size()));
  deflated.resize(deflateStream(rows, DeflateLevel::Fast, deflated).value());
  std::string out;
  png::appendHeader(out, header);
  png::appendChunk(out, "IDAT", memoryOf(std::span(deflated)));
  png::appendChunk(out, "IEND", "");
  return out;
}

}  // namespace gridcast::internal
