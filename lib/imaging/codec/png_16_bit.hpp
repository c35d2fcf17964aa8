#pragma once

#include <string>

#include "imaging/image/image.hpp"

namespace gridcast::internal {

/// The image must be Rgba16, which stb_image_write cannot encode.
std::string encode16BitPng(const Image& image);

}  // namespace gridcast::internal
