#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "core/error.hpp"
#include "core/raster.hpp"
#include "simd/target.hpp"
#include "system/file.hpp"

namespace gridcast::internal {

struct TextureFile {
  Bitmap bitmap;
  Warnings warnings;
};

/// Decoded texture files, shared between scenes and threads.
class ImageCache {
 public:
  explicit ImageCache(Simd simd) : simd_(simd) {}

  std::shared_ptr<const TextureFile> load(const fs::path& file);

 private:
  Simd simd_;
  std::mutex mutex_;
  std::map<fs::path, std::shared_ptr<const TextureFile>> files_;
  std::size_t texels_ = 0;
};

}  // namespace gridcast::internal
