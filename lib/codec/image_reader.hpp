#pragma once

#include "codec/picture.hpp"
#include "simd/target.hpp"
#include "system/file.hpp"

// Reads whatever stb_image does, and plain PNM. A damaged file is an Error, never wrong pixels.
namespace gridcast::internal {

Picture decodePicture(std::string_view bytes, Simd simd);
Picture readPicture(const fs::path& path, Simd simd);

/// From the header alone.
Size readImageSize(const fs::path& path);

}  // namespace gridcast::internal
