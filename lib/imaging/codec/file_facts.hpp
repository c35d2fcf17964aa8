#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>

#include "imaging/codec/picture.hpp"

// What the headers of image files say and stb_image does not pass on.
namespace gridcast::internal {

/// An unsigned number of 1 to 4 bytes; 0 if they are not all there.
std::uint32_t numberAt(std::string_view bytes, std::size_t offset, std::size_t count,
                       std::endian order);

/// Throws an Error unless both sides are within the limit for images.
Size checkedSize(std::int64_t width, std::int64_t height);

/// Such as "TIFF", by the file's first bytes. It knows formats that we cannot read, too.
std::optional<std::string_view> formatNameOf(std::string_view bytes);

/// The field of a BMP header that stb_image cannot accept, in words.
std::optional<std::string> faultOfBmp(std::string_view bytes);

/// Whether it is a BMP with 32 bits a pixel that declares no alpha.
bool hasSpareByte(std::string_view bytes);

/// What the descriptor in the header of a TGA says.
struct TgaLayout {
  bool hasAlpha = false;
  bool runsRightToLeft = false;
};

/// Of a file that stb_image has decoded. Nothing if it is no TGA.
std::optional<TgaLayout> layoutOfTga(std::string_view bytes);

/// For all formats but PNG, PNM and WebP.
std::optional<Omission> omissionIn(std::string_view bytes);

/// Empty if it has none, or is no JPEG.
std::string_view exifOfJpeg(std::string_view bytes);

/// Whether EXIF data gives an orientation other than "as stored".
bool turnsPicture(std::string_view exif);

}  // namespace gridcast::internal
