#include "scene/image_cache.hpp"

#include "codec/image_reader.hpp"

namespace gridcast::internal {
namespace {

TextureFile readTextureFile(const fs::path& file, Simd simd) {
  const Picture picture = readPicture(file, simd);
  Warnings warnings;
  if (picture.isTurnedByExif) warnings.push_back(messageAt({file.string()}, kExifWarning));
  if (picture.omission == Omission::LaterFrames)
    warnings.push_back(messageAt({file.string()}, "only the animation's first frame is used"));
  return {toBitmap(picture.image), std::move(warnings)};
}

}  // namespace

std::shared_ptr<const TextureFile> ImageCache::load(const fs::path& file) {
  {
    const std::lock_guard lock(mutex_);
    if (const auto found = files_.find(file); found != files_.end()) return found->second;
  }
  auto decoded = std::make_shared<const TextureFile>(readTextureFile(file, simd_));

  constexpr std::size_t kMostTexels = std::size_t{32} << 20;
  const std::lock_guard lock(mutex_);
  if (texels_ > kMostTexels) {
    files_.clear();
    texels_ = 0;
  }
  texels_ += decoded->bitmap.size().area();
  files_[file] = decoded;
  return decoded;
}

}  // namespace gridcast::internal
