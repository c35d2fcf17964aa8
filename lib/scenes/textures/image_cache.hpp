#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>

#include "base/core/error.hpp"
#include "base/simd/target.hpp"
#include "base/system/file.hpp"
#include "engine/world/texture.hpp"
#include "imaging/image/image.hpp"

namespace gridcast::internal {

/// A decoded file or a drawn picture, before it is cut or shaded.
struct SourceImage {
  Bitmap bitmap;
  std::string digest;  ///< Of its size and pixels.
  Warnings warnings;
};

/// Textures and the pictures that they are made from, shared between scenes and threads. Everything
/// is found by its content, so nothing can be out of date.
class ImageCache {
 public:
  using SharedImage = std::shared_ptr<const SourceImage>;

  explicit ImageCache(Simd simd) : simd_(simd) {}

  /// The file is read each time, and decoded only if its bytes are new.
  SharedImage load(const fs::path& file);
  SharedImage convert(const Image& image);

  // `key` must say all that the result depends on.
  SharedImage draw(const std::string& key, const std::function<Bitmap()>& make);
  Texture finish(const std::string& key, const std::function<Texture()>& make);

 private:
  /// It is emptied when it would hold more than `mostTexels`.
  template <class Value>
  struct Store {
    std::size_t mostTexels;
    std::size_t texels = 0;
    std::map<std::string, Value> entries;
  };
  template <class Value, class Make>
  Value find(Store<Value>& store, const std::string& key, Make make);

  Simd simd_;
  std::mutex mutex_;
  Store<SharedImage> pictures_{std::size_t{32} << 20};
  Store<SharedImage> drawings_{std::size_t{4} << 20};
  Store<Texture> textures_{std::size_t{8} << 20};
};

/// The pictures of one scene, by the paths of their files.
using PictureFiles = std::map<fs::path, ImageCache::SharedImage>;

}  // namespace gridcast::internal
