#include "imaging/codec/file_facts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/core/error.hpp"
#include "base/core/limits.hpp"
#include "base/core/text.hpp"

namespace gridcast::internal {
namespace {

using std::endian;
using namespace std::string_view_literals;  // NOLINT(google-build-using-namespace)

struct Signature {
  std::string_view format;
  std::string_view bytes;
  std::size_t offset = 0;
};
constexpr std::array<Signature, 19> kSignatures{{{"PNG", "\x89PNG"},
                                                 {"JPEG", "\xff\xd8\xff"},
                                                 {"BMP", "BM"},
                                                 {"GIF", "GIF8"},
                                                 {"PSD", "8BPS"},
                                                 {"HDR", "#?R"},
                                                 {"WebP", "WEBP", 8},
                                                 {"TIFF", "II*\0"sv},
                                                 {"TIFF", "MM\0*"sv},
                                                 {"AVIF", "ftypavi", 4},
                                                 {"HEIF", "ftyphei", 4},
                                                 {"JPEG XL", "\xff\x0a"},
                                                 {"OpenEXR", "v/1\x01"},
                                                 {"QOI", "qoif"},
                                                 {"XPM", "/* XPM"},
                                                 {"PBM", "P1\n"},
                                                 {"PBM", "P4\n"},
                                                 {"PAM", "P7\n"},
                                                 {"NumPy", "\x93NUMPY"}}};

struct BmpHeader {
  static constexpr std::uint32_t kOldestSize = 12;

  explicit BmpHeader(std::string_view bytes)
      : size(numberAt(bytes, 14, 4, endian::little)),
        planes(numberAt(bytes, size == kOldestSize ? 22 : 26, 2, endian::little)),
        bits(numberAt(bytes, size == kOldestSize ? 24 : 28, 2, endian::little)),
        compression(size == kOldestSize ? 0 : numberAt(bytes, 30, 4, endian::little)) {}

  std::uint32_t size;
  std::uint32_t planes;
  std::uint32_t bits;
  std::uint32_t compression;
};

/// Walks the blocks, since stb_image could only tell by decoding every frame into memory.
bool isAnimatedGif(std::string_view bytes) {
  constexpr std::uint32_t kExtension = 0x21;
  constexpr std::uint32_t kFrame = 0x2c;
  const auto byteAt = [bytes](std::size_t at) { return numberAt(bytes, at, 1, endian::little); };
  const auto paletteBytes = [](std::uint32_t flags) { return flags < 128 ? 0 : 6U << flags % 8; };
  bool sawFrame = false;
  for (std::size_t at = 13 + paletteBytes(byteAt(10));; ++at) {
    const std::uint32_t block = byteAt(at);
    if (block != kFrame && block != kExtension) return false;
    if (block == kFrame && std::exchange(sawFrame, true)) return true;
    at += block == kExtension ? 2 : 11 + paletteBytes(byteAt(at + 9));
    while (byteAt(at) != 0) at += 1 + byteAt(at);
  }
}

bool isLayeredPsd(std::string_view bytes) {
  std::size_t at = 26;  // The colour data and the resources come first, each after its length.
  for (int section = 0; section < 2; ++section) at += 4 + numberAt(bytes, at, 4, endian::big);
  const bool hasLayers =
      numberAt(bytes, at, 4, endian::big) > 4 && numberAt(bytes, at + 4, 4, endian::big) > 0;
  return hasLayers || numberAt(bytes, 12, 2, endian::big) > 4;
}

/// What follows `label` in the first segment before the picture that begins with it.
std::string_view jpegSegment(std::string_view bytes, std::string_view label) {
  constexpr std::uint32_t kStartOfScan = 0xffda;
  if (formatNameOf(bytes) != "JPEG") return {};
  for (std::size_t at = 2; at + 4 <= bytes.size() && bytes[at] == '\xff';) {
    if (numberAt(bytes, at, 2, endian::big) == kStartOfScan) break;
    const std::size_t length = numberAt(bytes, at + 2, 2, endian::big);
    const std::string_view content = bytes.substr(at + 4, length - 2);
    if (content.starts_with(label)) return content.substr(label.size());
    at += 2 + length;
  }
  return {};
}

}  // namespace

std::uint32_t numberAt(std::string_view bytes, std::size_t offset, std::size_t count,
                       endian order) {
  std::uint32_t value = 0;
  for (std::size_t i = 0; i < count && offset + count <= bytes.size(); ++i)
    value = value << 8 | bytesOf(bytes)[offset + (order == endian::big ? i : count - 1 - i)];
  return value;
}

Size checkedSize(std::int64_t width, std::int64_t height) {
  if (std::min(width, height) < 1 || std::max(width, height) > limits::kImageSide) {
    throw Error(fmt::format("the image is {} x {}; the limit is 1 to {} pixels a side", width,
                            height, limits::kImageSide));
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

std::optional<std::string_view> formatNameOf(std::string_view bytes) {
  for (const auto& [format, start, offset] : kSignatures) {
    if (bytes.substr(std::min(offset, bytes.size())).starts_with(start)) return format;
  }
  return std::nullopt;
}

std::optional<std::string> faultOfBmp(std::string_view bytes) {
  const BmpHeader header(bytes);
  const auto isAmong = [](std::uint32_t value, std::initializer_list<std::uint32_t> allowed) {
    return hasItem(allowed, value);
  };
  const auto fault = [](std::string_view field, std::uint32_t found, std::string_view expected) {
    return fmt::format("its {} field is {}; expected {}", field, found, expected);
  };
  if (!isAmong(header.size, {12, 40, 56, 108, 124}))
    return fault("header size", header.size, "12, 40, 56, 108 or 124");
  if (header.planes != 1) return fault("planes", header.planes, "1");
  if (!isAmong(header.compression, {0, 3}))
    return fault("compression", header.compression, "0 or 3, which are not compressed");
  if (!isAmong(header.bits, {1, 4, 8, 16, 24, 32}))
    return fault("bits a pixel", header.bits, "1, 4, 8, 16, 24 or 32");
  return std::nullopt;
}

bool hasSpareByte(std::string_view bytes) {
  const BmpHeader header(bytes);
  return formatNameOf(bytes) == "BMP" && header.bits == 32 && header.compression == 0;
}

std::optional<TgaLayout> layoutOfTga(std::string_view bytes) {
  constexpr std::uint32_t kAlphaBits = 0x0f;
  constexpr std::uint32_t kRightToLeft = 0x10;
  // A TGA has no signature, but of stb_image's formats only it has a second byte of 0 or 1.
  if (numberAt(bytes, 1, 1, endian::little) > 1) return std::nullopt;
  const std::uint32_t descriptor = numberAt(bytes, 17, 1, endian::little);
  return TgaLayout{(descriptor & kAlphaBits) != 0, (descriptor & kRightToLeft) != 0};
}

std::optional<Omission> omissionIn(std::string_view bytes) {
  const auto format = formatNameOf(bytes);
  if (format == "HDR") return Omission::HighRange;
  if (format == "PSD" && isLayeredPsd(bytes)) return Omission::Layers;
  if (format == "GIF" && isAnimatedGif(bytes)) return Omission::LaterFrames;
  // In a photo with several views, or a motion JPEG, one picture begins where another ends.
  if (format == "JPEG" && bytes.find("\xff\xd9\xff\xd8\xff") != std::string_view::npos)
    return Omission::LaterFrames;
  return std::nullopt;
}

std::string_view exifOfJpeg(std::string_view bytes) { return jpegSegment(bytes, "Exif\0\0"sv); }

bool turnsPicture(std::string_view exif) {
  constexpr std::uint32_t kOrientationTag = 0x112;
  constexpr std::size_t kEntryBytes = 12;
  const endian order = exif.starts_with("II") ? endian::little : endian::big;
  const std::size_t table = numberAt(exif, 4, 4, order);
  for (std::size_t i = 0, count = numberAt(exif, table, 2, order); i < count; ++i) {
    const std::size_t entry = table + 2 + i * kEntryBytes;
    if (numberAt(exif, entry, 2, order) == kOrientationTag)
      return numberAt(exif, entry + 8, 2, order) > 1;
  }
  return false;
}

}  // namespace gridcast::internal
