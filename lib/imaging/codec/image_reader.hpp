#pragma once

#include "base/simd/target.hpp"
#include "base/system/file.hpp"
#include "imaging/codec/picture.hpp"

// Reads whatever stb_image does, PNM and WebP. A damaged file is an Error, never wrong pixels.
namespace gridcast::internal {

Picture decodePicture(std::string_view bytes, Simd simd);
Picture readPicture(const fs::path& path, Simd simd);

/// From the header alone.
Size readImageSize(const fs::path& path);

}  // namespace gridcast::internal
