#pragma once

#include "core/image.hpp"
#include "system/file.hpp"

// Reads whatever stb_image does. A damaged file is an Error, never wrong pixels.
namespace gridcast {

Image decodeImage(std::string_view bytes);
Image readImage(const fs::path& path);

/// From the header alone.
Size readImageSize(const fs::path& path);

}  // namespace gridcast
