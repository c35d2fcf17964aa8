#pragma once

#include <vector>
#include "base/core/hash.hpp"
#include "engine/world/shot.hpp"
#include "fit/guess.hpp"

namespace gridcast::internal::fit {

/// What a fit starts from.
struct Observation {
  const World& world;  ///< With its textures as they are in their files, and no fog.
  Shot shot;
  Conventions stated;         ///< Those of the scene's conventions that a search can start from.
  ByFacet<bool> isColorOpen;  ///< The scene does not say what the floor or ceiling looks like.
  Bitmap screenshot;          ///< Ignored pixels are transparent.

  [[nodiscard]] Size size() const { return screenshot.size(); }
  [[nodiscard]] bool counts(int x, int y) const { return screenshot.at(x, y).a != 0; }
};

/// Up to `most` columns, one from each equal part of the width. Uneven gaps keep them from falling
/// in step with a texture.
inline std::vector<int> spreadColumns(int width, int most) {
  const int count = std::min(width, most);
  std::vector<int> columns(count);
  for (int i = 0; i < count; ++i)
    columns[i] = static_cast<int>((i + randomAt(0, i, count)) * width / count);
  return columns;
}

}  // namespace gridcast::internal::fit
