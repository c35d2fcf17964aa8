#pragma once

#include "base/core/raster.hpp"
#include "scenes/import/draft.hpp"

namespace gridcast::internal {

struct TextureFile {
  std::string reference;  ///< How the scene names it.
  Bitmap bitmap;
};

/// Reads an image for the scene to use. Scenes cannot read XPM, so such a file becomes a PNG beside
/// the scene. That is called `name`, so that nothing in a level decides where a file is written.
TextureFile importTextureFile(const fs::path& image, std::string_view name, Draft& draft);

}  // namespace gridcast::internal
