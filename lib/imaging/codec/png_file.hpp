#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/core/raster.hpp"

// The container of a PNG: signature, chunks and checksums.
namespace gridcast::internal::png {

constexpr std::string_view kSignature{"\x89PNG\r\n\x1a\n"};
constexpr std::size_t kChunkOverhead = 12;
constexpr std::size_t kHeaderEnd = kSignature.size() + kChunkOverhead + 13;

enum class ColorType : std::uint8_t { Grey = 0, Rgb = 2, Palette = 3, GreyAlpha = 4, Rgba = 6 };

struct Header {
  Size size;
  int bitDepth = 8;
  ColorType colorType = ColorType::Rgb;
  bool interlaced = false;

  /// The size of the image data once inflated.
  [[nodiscard]] std::size_t filteredBytes() const;
};

struct File {
  Header header;
  std::string_view palette;
  std::string_view transparency;  ///< Empty too if it does not suit the colour type, as in libpng.
  std::string_view exif;
  bool hasMoreFrames = false;          ///< It is an animation, or another PNG follows it.
  std::vector<std::string_view> data;  ///< The content of each IDAT chunk.
};

/// From the first kHeaderEnd bytes or more. Throws an Error if they are not valid.
Header readHeader(std::string_view bytes);

/// Checks that the file is whole and that each chunk has the right checksum, as stb_image does not.
File readFile(std::string_view bytes);

std::uint32_t crc32(std::string_view bytes);
void appendBigEndian(std::string& out, std::uint32_t value);
void appendChunk(std::string& out, std::string_view type, std::string_view content);

/// With the signature before it.
void appendHeader(std::string& out, const Header& header);

}  // namespace gridcast::internal::png
