#pragma once

#include <functional>
#include <set>

#include "scenes/import/tiled_properties.hpp"
#include "scenes/textures/image_cache.hpp"

namespace gridcast::internal {

/// Other programs have properties too, and what they mean by "height" need not suit a scene. So
/// each part of the draft that has some is tried in a scene of one cell, by the scene's own reader.
class TiledTrial {
 public:
  explicit TiledTrial(Draft& draft) : draft_(draft) {}

  /// Throws an Error unless that scene is valid. Its cell has the legend entry `entry`, and `more`
  /// are further keys.
  void check(const Json& entry, const Draft::Members& more = {});

  /// As many of `properties` as `attempt` takes without an Error. The others get a note, which says
  /// that they are of `owner`.
  Properties keepSuitable(const Properties& properties, std::string_view owner,
                          const std::function<void(const Properties&)>& attempt);

 private:
  Draft& draft_;
  ImageCache cache_{bestSimd()};
  std::set<std::string> textureNames_;
};

}  // namespace gridcast::internal
