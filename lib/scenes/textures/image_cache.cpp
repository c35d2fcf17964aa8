#include "scenes/textures/image_cache.hpp"

#include "imaging/codec/digest.hpp"
#include "imaging/codec/image_reader.hpp"

namespace gridcast::internal {

ImageCache::SharedImage ImageCache::load(const fs::path& file) {
  return find(files_, textOf(file), [&] {
    const Picture picture = readPicture(file, simd_);
    SourceImage image{toBitmap(picture.image)};
    if (picture.isTurnedByExif) image.warnings.push_back(messageAt({file}, kExifWarning));
    if (picture.omission == Omission::LaterFrames)
      image.warnings.push_back(messageAt({file}, "only the animation's first frame is used"));
    return image;
  });
}

ImageCache::SharedImage ImageCache::draw(const std::string& key,
                                         const std::function<Bitmap()>& make) {
  return find(drawings_, key, [&] { return SourceImage{make()}; });
}

ImageCache::SharedImage ImageCache::find(Store& store, const std::string& key,
                                         const std::function<SourceImage()>& make) {
  {
    const std::lock_guard lock(mutex_);
    if (const auto found = store.entries.find(key); found != store.entries.end())
      return found->second;
  }
  auto image = std::make_shared<SourceImage>(make());
  image->digest =
      digestOf(digestOf(memoryOf(image->bitmap.values())) + std::to_string(image->bitmap.width()));

  const std::lock_guard lock(mutex_);
  if (store.texels > store.mostTexels) store = {store.mostTexels};
  constexpr std::size_t kEntryOverhead = 64;
  store.texels += image->bitmap.size().area() + kEntryOverhead;
  return store.entries[key] = image;
}

}  // namespace gridcast::internal
