#pragma once

#include <string>
#include <string_view>

#include "imaging/codec/image_writer.hpp"
#include "imaging/codec/picture.hpp"

// WebP files, through libwebp.
namespace gridcast::internal {

bool isWebp(std::string_view bytes);
bool isLossyWebp(std::string_view bytes);

/// `bytes` need only be the start of the file.
Size sizeOfWebp(std::string_view bytes);
Picture decodeWebp(std::string_view bytes);

/// Lossless, also for the colour under transparent pixels. The image must have 8-bit samples.
std::string encodeWebp(const Image& image, PngEffort effort);

}  // namespace gridcast::internal
