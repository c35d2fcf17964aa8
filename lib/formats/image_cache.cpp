#include "formats/image_cache.hpp"

#include "codec/image_reader.hpp"

namespace gridcast {

std::shared_ptr<const Bitmap> ImageCache::load(const fs::path& file) {
  {
    const std::lock_guard lock(mutex_);
    if (const auto found = bitmaps_.find(file); found != bitmaps_.end()) return found->second;
  }
  auto bitmap = std::make_shared<const Bitmap>(toBitmap(readImage(file)));

  constexpr std::size_t kMostTexels = std::size_t{32} << 20;
  const std::lock_guard lock(mutex_);
  if (texels_ > kMostTexels) {
    bitmaps_.clear();
    texels_ = 0;
  }
  texels_ += bitmap->size().area();
  bitmaps_[file] = bitmap;
  return bitmap;
}

}  // namespace gridcast
