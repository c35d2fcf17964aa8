#pragma once

#include <map>
#include <vector>

#include "scene/image_cache.hpp"
#include "scene/scene.hpp"
#include "scene/texture_recipe.hpp"

namespace gridcast::internal {

/// A scene's `textures`. It resolves references, and adds to the world each texture that is used,
/// in each way that it is used.
class TextureLibrary {
 public:
  /// One of the pictures that a reference can name.
  enum class Picture : int {};

  enum class Light { Full, SideShade };
  enum class Alpha { Ignore, Blend };

  TextureLibrary(const Node& scene, std::uint64_t seed, World& world, ImageCache& cache);

  /// Resolves a number, a name or a colour.
  Picture find(const Node& reference);

  /// The same, but an image's file name or an entry as in `textures` will do too.
  Picture findOrDefine(const Node& reference);
  Picture flatColor(Color color);

  /// Texture `number`, counted from 1. Throws an Error with no location if there is none.
  [[nodiscard]] Picture numbered(std::int64_t number) const;

  /// The first eight, in the list's order or by name.
  [[nodiscard]] std::vector<Picture> firstEight() const;

  TextureId use(Picture picture, Light light = Light::Full, Alpha alpha = Alpha::Ignore);

  /// Adds the files that were read, the sources that were used, and the warnings about them.
  void report(Scene& scene) const;

 private:
  struct Source {
    TextureRecipe recipe;
    ImageCache::Entry image;
    std::vector<TextureId> uses;
  };
  struct Cutting {
    std::size_t source;
    int tile;
  };

  Picture add(TextureRecipe recipe);
  void addName(const std::string& name, Picture first, const Node& where);
  const Bitmap& bitmapOf(Source& source);

  World& world_;
  ImageCache& cache_;
  std::uint64_t seed_;
  double sideShade_;
  bool hasNumbers_ = true;
  int declared_ = 0;
  std::int64_t texels_ = 0;
  std::vector<Source> sources_;
  std::vector<Cutting> pictures_;
  std::map<fs::path, ImageCache::Entry> files_;
  std::map<std::string, Picture, std::less<>> names_;
  std::map<std::string, Picture> colors_;
  std::map<std::tuple<Picture, Light, Alpha>, TextureId> used_;
};

}  // namespace gridcast::internal
