#pragma once

#include "base/system/paths.hpp"

// What a file's extension says that it holds.
namespace gridcast::internal {

/// A picture in a format that `readPicture` knows.
bool isReadablePictureName(const fs::path& path);

/// A picture, a video or an array of pixels in any well-known format.
bool isMediaName(const fs::path& path);

}  // namespace gridcast::internal
