#pragma once

#include <string_view>

#include "imaging/codec/picture.hpp"

// Grey and colour PNM files, with their samples as bytes or as text. stb_image reads only the
// first kind, and takes its samples as they are whatever their stated maximum.
namespace gridcast::internal {

constexpr std::size_t kLongestPnmHeader = 4096;

bool isPnm(std::string_view bytes);
Size sizeOfPnm(std::string_view bytes);
Picture decodePnm(std::string_view bytes);

}  // namespace gridcast::internal
