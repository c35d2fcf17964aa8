#include "imaging/codec/png_compact.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "imaging/codec/png_file.hpp"
#include "imaging/codec/png_filters.hpp"
#include "imaging/codec/zlib.hpp"
#include "imaging/deflate/block.hpp"
#include "imaging/deflate/match_blocks.hpp"

namespace gridcast::internal {
namespace {

/// Makes zlib streams of some strips of a picture's rows, in either of two ways.
class StripDeflater {
 public:
  StripDeflater(const Image& image, std::vector<Rows> strips, Simd simd)
      : image_(image), strips_(std::move(strips)), simd_(simd) {}

  /// For few colours: no filter, and matches of whole pixels.
  std::string byPixels() {
    const Scanlines rows = copyRows();
    std::string stream(kZlibHeader);
    deflate::appendMatchBlocks(rows, simd_, stream);
    stream += memoryOf(deflate::kLastBlock);
    png::appendBigEndian(stream, adler32(rows_.view()));
    return stream;
  }

  /// For all else: Up or Sub, and a general deflate. Paeth would make shaded pictures a tenth
  /// smaller, but every run that reads them slower.
  std::string byBytes(DeflateLevel level) {
    png::filterForMatches(copyRows(), simd_);
    Buffer stream(deflateBound(rows_.size()));
    stream.reset(deflateStream(rows_.view(), level, {stream.data(), stream.size()}).value());
    return std::string(stream.view());
  }

  [[nodiscard]] double shareOfRows(std::string_view stream) const {
    return static_cast<double>(stream.size()) / static_cast<double>(rows_.size());
  }

 private:
  Scanlines copyRows() {
    Scanlines rows{nullptr, image_.rowBytes(), 0};
    for (const Rows strip : strips_) rows.count += strip.count();
    rows_.reset(rows.size());
    rows.first = rows_.data();
    std::uint8_t* next = rows.first;
    for (const Rows strip : strips_) {
      for (int y = strip.top; y < strip.bottom; ++y) {
        *next++ = static_cast<std::uint8_t>(png::RowFilter::None);
        next = std::copy_n(image_.row(y), rows.rowBytes, next);
      }
    }
    return rows;
  }

  const Image& image_;
  std::vector<Rows> strips_;
  Simd simd_;
  Buffer rows_;
};

/// A few strips from all over the picture, each high enough to show what its rows have in common.
/// None if they would be much of it.
std::vector<Rows> sampleOf(Size size) {
  constexpr int kStrips = 4;
  constexpr int kLeastRows = 8;
  const int height = std::max(kLeastRows, size.height / (20 * kStrips));
  if (size.height < 4 * kStrips * height) return {};
  std::vector<Rows> strips;
  for (int i = 0; i < kStrips; ++i) {
    const int top = (size.height - height) * (2 * i + 1) / (2 * kStrips);
    strips.push_back({top, top + height});
  }
  return strips;
}

/// The thresholds keep the examples and the benchmark's scenes within 1.07 times the size that the
/// tight level gives.
std::string compactStream(const Image& image, Simd simd) {
  StripDeflater whole(image, {{0, image.size().height}}, simd);
  const std::vector<Rows> strips = sampleOf(image.size());
  if (strips.empty()) return whole.byBytes(DeflateLevel::Tight);
  StripDeflater sample(image, strips, simd);
  const double share = sample.shareOfRows(sample.byBytes(DeflateLevel::Light));
  // A nearly plain picture has few matches to search for, and they are too far apart to sample.
  if (share < 0.05) return whole.byBytes(DeflateLevel::Tight);
  if (sample.shareOfRows(sample.byPixels()) < 0.95 * share) return whole.byPixels();
  // The more shading there is, the less a long search finds.
  return whole.byBytes(share < 0.2    ? DeflateLevel::Tight
                       : share < 0.35 ? DeflateLevel::Medium
                                      : DeflateLevel::Light);
}

}  // namespace

std::string encodeCompactPng(const Image& image, Simd simd) {
  std::string file;
  png::appendHeader(file, {image.size()});
  png::appendChunk(file, "IDAT", compactStream(image, simd));
  png::appendChunk(file, "IEND", "");
  return file;
}

}  // namespace gridcast::internal
