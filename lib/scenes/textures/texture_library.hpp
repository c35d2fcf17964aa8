#pragma once

#include <map>
#include <set>
#include <vector>

#include "scenes/scene/scene.hpp"
#include "scenes/textures/face_style.hpp"
#include "scenes/textures/image_cache.hpp"
#include "scenes/textures/texture_recipe.hpp"

namespace gridcast::internal {

/// A scene's `textures`. It resolves references, and adds to the world each texture that is used,
/// in each way that it is used.
class TextureLibrary {
 public:
  /// One of the pictures that a reference can name.
  enum class PictureId : int {};

  enum class Alpha { Ignore, Blend };

  /// A picture in `pictureFiles` takes the place of its file, and each file that is read is added.
  TextureLibrary(const Node& scene, std::uint64_t seed, World& world, ImageCache& cache,
                 PictureFiles& pictureFiles);

  /// Resolves a number, a name, a colour or an animation.
  PictureId find(const Node& reference);

  /// The same, but an image's file name or an entry as in `textures` will do too.
  PictureId findOrDefine(const Node& reference);
  PictureId flatColor(Color color);

  /// Texture `number`, counted from 1. Throws an Error with no location if there is none.
  [[nodiscard]] PictureId numbered(std::int64_t number) const;

  /// The first eight, in the list's order or by name.
  [[nodiscard]] std::vector<PictureId> firstEight() const;

  TextureId use(PictureId picture, Alpha alpha = Alpha::Ignore) { return use(picture, {}, alpha); }
  TextureId useAsFloor(PictureId picture) { return useAsLevel(picture, style_.floorGain); }
  TextureId useAsCeiling(PictureId picture) { return useAsLevel(picture, style_.ceilingGain); }

  using Sides = std::array<PictureId, 4>;

  /// A reference, or an object with one for each of north, east, south and west.
  Sides findSides(const Node& reference);

  /// With the side shade on north and south.
  SideTextures useSides(const Sides& sides, Alpha alpha = Alpha::Ignore);

  /// Without it, for sides that are not along the grid.
  SideTextures useSlantingSides(const Sides& sides, Alpha alpha);
  [[nodiscard]] double sideShade() const { return style_.sideShade; }

  /// Adds the files that were read, the sources that were used, and the warnings about them.
  void report(Scene& scene) const;

 private:
  struct Source {
    TextureRecipe recipe;
    ImageCache::SharedImage image;
    std::vector<TextureId> uses;
  };
  struct SourceTile {
    std::size_t source;
    int tile;
  };

  struct Shading {
    bool hasSideShade = false;
    bool hasFloorFlips = false;
    double gain = 1;

    [[nodiscard]] auto key() const { return std::tuple(hasSideShade, hasFloorFlips, gain); }
  };

  struct FrameList {
    std::vector<PictureId> frames;
    double fps = 1;
  };

  PictureId add(TextureRecipe recipe);
  PictureId addAnimation(const Node& entry);
  void readFrames(PictureId animation, const Node& entry);
  PictureId findStill(const Node& reference);
  TextureId use(PictureId picture, Shading shading, Alpha alpha);
  TextureId useAsLevel(PictureId picture, double gain);
  TextureId useStill(PictureId picture, Shading shading, Alpha alpha);
  [[nodiscard]] Texture finish(const Source& source, int tile, Shading shading, Alpha alpha) const;
  void addName(const std::string& name, PictureId first, const Node& where);
  void load(Source& source);

  World& world_;
  ImageCache& cache_;
  PictureFiles& pictureFiles_;
  std::uint64_t seed_;
  FaceStyle style_;
  bool hasNumbers_ = true;
  int declared_ = 0;
  std::int64_t texels_ = 0;
  std::vector<Source> sources_;
  std::vector<SourceTile> pictures_;
  std::set<fs::path> files_;
  std::map<std::string, PictureId, std::less<>> names_;
  std::map<std::string, PictureId> colors_;
  std::map<PictureId, FrameList> animations_;
  std::map<std::tuple<PictureId, std::tuple<bool, bool, double>, Alpha>, TextureId> used_;
};

}  // namespace gridcast::internal
