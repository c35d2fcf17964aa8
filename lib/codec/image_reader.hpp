#pragma once

#include "codec/picture.hpp"
#include "system/file.hpp"

// Reads whatever stb_image does, and plain PNM. A damaged file is an Error, never wrong pixels.
namespace gridcast::internal {

Picture decodePicture(std::string_view bytes);
Picture readPicture(const fs::path& path);

/// From the header alone.
Size readImageSize(const fs::path& path);

}  // namespace gridcast::internal
