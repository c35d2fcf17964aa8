#include "codec/image_reader.hpp"

#include <fmt/core.h>
#include <libdeflate.h>
#include <stb_image.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>

#include "codec/png_file.hpp"
#include "codec/png_filters.hpp"
#include "core/error.hpp"
#include "core/limits.hpp"

namespace gridcast {
namespace {

/// Names the two ways in which git leaves something other than the picture in a checkout.
void refuseGitAccidents(std::string_view bytes) {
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

[[noreturn]] void failToDecode() {
  const char* reason = stbi_failure_reason();
  throw Error(fmt::format("cannot decode it as PNG, JPEG, BMP, TGA, GIF, PSD, HDR, PIC or PNM ({})",
                          reason != nullptr && *reason != '\0' ? reason : "corrupt"));
}

Size checkedSize(int width, int height) {
  // A top-down BMP has a negative height.
  const std::int64_t rows = std::abs(std::int64_t{height});
  if (width < 1 || rows < 1 || width > limits::kImageSide || rows > limits::kImageSide) {
    throw Error(fmt::format("the image is {} x {}; the limit is 1 to {} pixels a side", width, rows,
                            limits::kImageSide));
  }
  return {width, static_cast<int>(rows)};
}

/// stb_image takes a short file to go on in zeros. Feeding it ourselves shows when it runs out.
struct Feed {
  std::string_view rest;
  bool ranOut = false;

  static int read(void* feed, char* out, int wanted) {
    constexpr int kReadAhead = 128;  // A short read of this size is only stb filling its buffer.
    Feed& self = *static_cast<Feed*>(feed);
    const auto count = static_cast<int>(self.rest.copy(out, wanted));
    self.rest.remove_prefix(count);
    self.ranOut |= count < wanted && (count == 0 || wanted != kReadAhead);
    return count;
  }
  static void skip(void* feed, int count) {
    std::string_view& bytes = static_cast<Feed*>(feed)->rest;
    bytes.remove_prefix(std::min<std::size_t>(count, bytes.size()));
  }
  static int isAtEnd(void* feed) { return static_cast<Feed*>(feed)->rest.empty() ? 1 : 0; }
};

Image decodeWithStb(std::string_view bytes) {
  // Guessing the format reads up to 92 bytes, so the smallest files run out without being short.
  constexpr std::size_t kSniffed = 96;
  const std::string padded =
      bytes.size() < kSniffed ? std::string(bytes).append(kSniffed, '\0') : "";
  Feed feed{padded.empty() ? bytes : padded};
  const stbi_io_callbacks callbacks{Feed::read, Feed::skip, Feed::isAtEnd};

  int width = 0;
  int height = 0;
  int channels = 0;
  const auto length = static_cast<int>(bytes.size());
  if (stbi_info_from_memory(bytesOf(bytes), length, &width, &height, &channels) == 0)
    failToDecode();
  const Size size = checkedSize(width, height);
  const bool deep = stbi_is_16_bit_from_memory(bytesOf(bytes), length) != 0;
  if (deep && !bytes.starts_with(png::kSignature)) {
    throw Error("16-bit samples can be read from PNG only; convert the file to PNG");
  }
  const std::unique_ptr<void, void (*)(void*)> samples(
      deep ? static_cast<void*>(
                 stbi_load_16_from_callbacks(&callbacks, &feed, &width, &height, &channels, 4))
           : stbi_load_from_callbacks(&callbacks, &feed, &width, &height, &channels, 4),
      stbi_image_free);
  if (feed.ranOut) throw Error("truncated image: the file ends before the picture does");
  if (!samples || size != Size{width, height}) failToDecode();
  Image image(size, deep ? PixelFormat::Rgba16 : PixelFormat::Rgba8);
  std::memcpy(image.row(0), samples.get(), image.bytes().size());
  return image;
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
  Buffer rows(png::kUnfilterLead + expected);
  const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) throw std::bad_alloc();
  if (libdeflate_zlib_decompress(inflater.get(), joined.data(), size,
                                 rows.data() + png::kUnfilterLead, expected,
                                 nullptr) != LIBDEFLATE_SUCCESS) {
    throw Error("corrupt PNG: its image data has the wrong length or checksum (Adler-32)");
  }
  return rows;
}

Image decodePng(std::string_view bytes) {
  const png::File file = png::readFile(bytes);
  const png::Header& header = file.header;
  const bool trueColor =
      header.colorType == png::ColorType::Rgb || header.colorType == png::ColorType::Rgba;
  if (!trueColor || header.bitDepth != 8 || header.interlaced || file.hasTransparencyChunk) {
    inflate(file);
    return decodeWithStb(bytes);
  }
  // Frames and goldens are of this kind, and having inflated them we are nearly done.
  const auto format =
      header.colorType == png::ColorType::Rgb ? PixelFormat::Rgb8 : PixelFormat::Rgba8;
  Buffer rows = inflate(file);
  const png::Scanlines lines{rows.data() + png::kUnfilterLead,
                             header.size.width * bytesPerPixel(format), header.size.height};
  if (!png::unfilterRows(lines, static_cast<int>(bytesPerPixel(format)), rows.data())) {
    throw Error("corrupt PNG: a row has an unknown filter");
  }
  return {header.size, format, std::move(rows)};
}

}  // namespace

Image decodeImage(std::string_view bytes) {
  if (bytes.empty()) throw Error("the file is empty");
  refuseGitAccidents(bytes);
  return bytes.starts_with(png::kSignature) ? decodePng(bytes) : decodeWithStb(bytes);
}

Image readImage(const fs::path& path) {
  const Buffer bytes = readFile(path, limits::kImageBytes);
  return blame({inputName(path)}, [&] { return decodeImage(bytes.view()); });
}

Size readImageSize(const fs::path& path) {
  std::array<std::uint8_t, png::kHeaderEnd> start{};
  const std::size_t count = readSome(openToRead(path), start, path);
  const std::string_view bytes = memoryOf(start).substr(0, count);
  return blame({path.string()}, [&] {
    refuseGitAccidents(bytes);
    if (bytes.starts_with(png::kSignature)) return png::readHeader(bytes).size;
    int width = 0;
    int height = 0;
    int channels = 0;
    if (stbi_info(path.c_str(), &width, &height, &channels) == 0) failToDecode();
    return checkedSize(width, height);
  });
}

}  // namespace gridcast
