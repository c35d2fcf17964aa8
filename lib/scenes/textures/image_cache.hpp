#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>

#include "base/core/error.hpp"
#include "base/core/raster.hpp"
#include "base/simd/target.hpp"
#include "base/system/file.hpp"

namespace gridcast::internal {

/// A decoded file or a drawn picture, before it is cut or shaded.
struct SourceImage {
  Bitmap bitmap;
  std::string digest;  ///< Of its size and pixels.
  Warnings warnings;
};

/// The pictures that textures are made from, shared between scenes and threads.
class ImageCache {
 public:
  using SharedImage = std::shared_ptr<const SourceImage>;

  explicit ImageCache(Simd simd) : simd_(simd) {}

  SharedImage load(const fs::path& file);

  /// `key` must say all that the picture depends on.
  SharedImage draw(const std::string& key, const std::function<Bitmap()>& make);

 private:
  /// It is emptied once it holds more than `mostTexels`.
  struct Store {
    std::size_t mostTexels;
    std::size_t texels = 0;
    std::map<std::string, SharedImage> entries;
  };
  SharedImage find(Store& store, const std::string& key, const std::function<SourceImage()>& make);

  Simd simd_;
  std::mutex mutex_;
  Store files_{std::size_t{32} << 20};
  Store drawings_{std::size_t{4} << 20};
};

}  // namespace gridcast::internal
