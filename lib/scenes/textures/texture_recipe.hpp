#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/json/node.hpp"
#include "imaging/draw/shapes.hpp"
#include "scenes/textures/image_cache.hpp"

namespace gridcast::internal {

/// An entry of `textures`, checked but not yet decoded or drawn, so that its cost is known first.
struct TextureRecipe {
  Location location;
  std::string name;
  std::string entry;  ///< As JSON. With the source, it is all that `finish` depends on.

  fs::path file;                 ///< Either this,
  std::function<Bitmap()> draw;  ///< or this.
  std::string writtenAs;  ///< The file's name in the scene, or all that the drawing depends on.
  Size sourceSize;

  Rect area;  ///< The part of the source that is used.
  Size tile;  ///< An atlas is cut into tiles of this size; any other entry is one tile.
  std::vector<Flip> flips;
  std::string label;
  std::optional<Color> key;  ///< This colour becomes clear.
  Cell offset;               ///< In texels, to the right and down.

  [[nodiscard]] int tileCount() const {
    return (area.width / tile.width) * (area.height / tile.height);
  }

  /// Cuts out, flips, labels and shifts one tile of the decoded or drawn source.
  [[nodiscard]] Bitmap finish(const Bitmap& source, int tileIndex) const;
};

/// A file that is among `pictures` is not opened.
TextureRecipe readTextureRecipe(const Node& entry, std::uint64_t seed,
                                const PictureFiles& pictures);
TextureRecipe drawnRecipe(Size size, std::function<Bitmap()> draw, std::string writtenAs = {});

}  // namespace gridcast::internal
