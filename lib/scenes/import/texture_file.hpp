#pragma once

#include "base/core/raster.hpp"
#include "scenes/import/draft.hpp"

namespace gridcast::internal {

struct TextureFile {
  std::string reference;  ///< How the scene names it.
  Bitmap bitmap;
};

/// Makes it a PNG beside the scene, and returns how the scene names that. The file is called
/// `name`, so that nothing in a level decides where one is written.
std::string attachTexture(const Bitmap& bitmap, std::string_view name, Draft& draft);

/// Reads an image for the scene to use. Scenes cannot read XPM, so such a file is attached.
TextureFile importTextureFile(const fs::path& image, std::string_view name, Draft& draft);

}  // namespace gridcast::internal
