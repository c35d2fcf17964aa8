#include "scenes/textures/image_cache.hpp"

#include <fmt/format.h>

#include "base/core/limits.hpp"
#include "imaging/codec/digest.hpp"
#include "imaging/codec/image_reader.hpp"

namespace gridcast::internal {
namespace {

ImageCache::SharedImage sourceOf(Bitmap bitmap, Warnings warnings = {}) {
  std::string digest =
      digestOf(digestOf(memoryOf(bitmap.values())) + std::to_string(bitmap.width()));
  return std::make_shared<SourceImage>(
      SourceImage{std::move(bitmap), std::move(digest), std::move(warnings)});
}

std::size_t texelsIn(const ImageCache::SharedImage& image) { return image->bitmap.size().area(); }
std::size_t texelsIn(const Texture& texture) { return texture.sheet().size().area(); }

}  // namespace

/// It only tries the lock, since after a fork the thread that held the lock no longer exists.
template <class Value, class Make>
Value ImageCache::find(Store<Value>& store, const std::string& key, Make make) {
  if (const std::unique_lock lock(mutex_, std::try_to_lock); lock) {
    if (const auto found = store.entries.find(key); found != store.entries.end())
      return found->second;
  }
  Value value = make();
  constexpr std::size_t kEntryOverhead = 64;
  const std::size_t texels = texelsIn(value) + key.size() / sizeof(Color) + kEntryOverhead;
  if (const std::unique_lock lock(mutex_, std::try_to_lock); lock && texels <= store.mostTexels) {
    if (store.texels + texels > store.mostTexels) store = {store.mostTexels};
    if (store.entries.try_emplace(key, value).second) store.texels += texels;
  }
  return value;
}

ImageCache::SharedImage ImageCache::load(const fs::path& file) {
  const Buffer bytes = readFile(file, limits::kImageBytes);
  // The name is in the key because it is in the warnings.
  return find(pictures_, fmt::format("{} in {}", digestOf(bytes.view()), textOf(file)), [&] {
    const Picture picture = blame({file}, [&] { return decodePicture(bytes.view(), simd_); });
    Warnings warnings;
    if (picture.isTurnedByExif) warnings.push_back(messageAt({file}, kExifWarning));
    if (picture.omission == Omission::LaterFrames)
      warnings.push_back(messageAt({file}, "only the animation's first frame is used"));
    return sourceOf(toBitmap(picture.image), std::move(warnings));
  });
}

ImageCache::SharedImage ImageCache::convert(const Image& image) {
  const auto [width, height] = image.size();
  return find(pictures_, fmt::format("{} of {} x {}", digestOf(image.bytes()), width, height),
              [&] { return sourceOf(toBitmap(image)); });
}

ImageCache::SharedImage ImageCache::draw(const std::string& key,
                                         const std::function<Bitmap()>& make) {
  return find(drawings_, key, [&] { return sourceOf(make()); });
}

Texture ImageCache::finish(const std::string& key, const std::function<Texture()>& make) {
  return find(textures_, key, make);
}

}  // namespace gridcast::internal
