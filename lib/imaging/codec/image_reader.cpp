#include "imaging/codec/image_reader.hpp"

#include <algorithm>
#include <array>

#include "base/core/error.hpp"
#include "base/core/limits.hpp"
#include "imaging/codec/file_facts.hpp"
#include "imaging/codec/png_file.hpp"
#include "imaging/codec/png_unfilter.hpp"
#include "imaging/codec/pnm.hpp"
#include "imaging/codec/stb_reader.hpp"
#include "imaging/codec/webp.hpp"
#include "imaging/codec/zlib.hpp"

namespace gridcast::internal {
namespace {

/// Names the two ways in which git leaves something other than the picture in a checkout.
void refuseGitDamage(std::string_view bytes) {
  if (bytes.starts_with("version https://git-lfs")) {
    throw Error("this is a Git LFS pointer, not an image; run \"git lfs pull\" to fetch the file");
  }
  if (bytes.starts_with("\x89PNG\n") || bytes.starts_with("\x89PNG\r\n\x1a\r\n") ||
      bytes.starts_with("\x89PNG\r\r\n")) {
    throw Error(
        "the line endings in this PNG were converted, probably by git; add \"*.png binary\" "
        "to .gitattributes, then check it out or commit it again");
  }
}

/// The file with only what decides its pixels, in the form that stb_image requires.
std::string tidied(std::string_view bytes, const png::File& file) {
  constexpr std::size_t kFullPalette = std::size_t{3} * 256;
  std::string tidy(bytes.substr(0, png::kHeaderEnd));
  if (!file.palette.empty()) {
    // stb_image leaves the entries beyond a short palette uninitialised. Others take them as black.
    png::appendChunk(tidy, "PLTE",
                     std::string(file.palette).append(kFullPalette - file.palette.size(), '\0'));
  }
  if (!file.transparency.empty()) png::appendChunk(tidy, "tRNS", file.transparency);
  for (const std::string_view piece : file.data) png::appendChunk(tidy, "IDAT", piece);
  png::appendChunk(tidy, "IEND", "");
  return tidy;
}

/// The filtered rows, kUnfilterLead bytes into the buffer. This verifies their Adler checksum.
Buffer inflate(const png::File& file) {
  std::size_t size = 0;
  for (const std::string_view piece : file.data) size += piece.size();
  Buffer joined(size);
  std::uint8_t* end = joined.data();
  for (const std::string_view piece : file.data)
    end = std::copy_n(bytesOf(piece), piece.size(), end);

  constexpr std::size_t kBestDeflateRatio = 1032;
  const std::size_t expected = file.header.filteredBytes();
  if (expected / kBestDeflateRatio > size) {
    throw Error("corrupt PNG: there is too little image data for the size in its header");
  }
  // Some writers add a row or more, which libpng passes over. The checksum covers those too.
  constexpr std::size_t kSmallSurplus = 1 << 16;
  for (const std::size_t room : {expected, 2 * expected + kSmallSurplus}) {
    Buffer rows(png::kUnfilterLead + room);
    if (inflateStream(joined.view(), Wrapping::Zlib, {rows.data() + png::kUnfilterLead, room}) >=
        expected)
      return rows;
  }
  throw Error("corrupt PNG: its image data has the wrong length or checksum (Adler-32)");
}

Image decodePng(std::string_view bytes, const png::File& file, Simd simd) {
  const png::Header& header = file.header;
  const bool trueColor =
      header.colorType == png::ColorType::Rgb || header.colorType == png::ColorType::Rgba;
  if (!trueColor || header.bitDepth != 8 || header.interlaced || !file.transparency.empty()) {
    inflate(file);
    return decodeWithStb(tidied(bytes, file));
  }
  // Frames and goldens are of this kind, and having inflated them we are nearly done.
  const auto format =
      header.colorType == png::ColorType::Rgb ? PixelFormat::Rgb8 : PixelFormat::Rgba8;
  Buffer rows = inflate(file);
  const Scanlines lines{rows.data() + png::kUnfilterLead, header.size.width * bytesPerPixel(format),
                        header.size.height};
  if (!png::unfilterRows(lines, static_cast<int>(bytesPerPixel(format)), rows.data(), simd)) {
    throw Error("corrupt PNG: a row has an unknown filter");
  }
  return {header.size, format, std::move(rows)};
}

}  // namespace

Picture decodePicture(std::string_view bytes, Simd simd) {
  if (bytes.empty()) throw Error("the file is empty");
  refuseGitDamage(bytes);
  if (isPnm(bytes)) return decodePnm(bytes);
  if (isWebp(bytes)) return decodeWebp(bytes);
  if (!bytes.starts_with(png::kSignature)) {
    return {decodeWithStb(bytes), omissionIn(bytes), hasSpareByte(bytes),
            turnsPicture(exifOfJpeg(bytes))};
  }
  const png::File file = png::readFile(bytes);
  return {.image = decodePng(bytes, file, simd),
          .omission = file.hasMoreFrames ? std::optional(Omission::LaterFrames) : std::nullopt,
          .isTurnedByExif = turnsPicture(file.exif)};
}

Picture readPicture(const fs::path& path, Simd simd) {
  const Buffer bytes = readFile(path, limits::kImageBytes);
  return blame({inputName(path)}, [&] { return decodePicture(bytes.view(), simd); });
}

Size readImageSize(const fs::path& path) {
  std::array<std::uint8_t, kLongestPnmHeader> start{};
  const std::size_t count = readSome(openToRead(path), start, path);
  const std::string_view bytes = memoryOf(start).substr(0, count);
  return blame({path}, [&] {
    refuseGitDamage(bytes);
    if (isPnm(bytes)) return sizeOfPnm(bytes);
    if (isWebp(bytes)) return sizeOfWebp(bytes);
    return bytes.starts_with(png::kSignature) ? png::readHeader(bytes).size : sizeWithStb(path);
  });
}

}  // namespace gridcast::internal
