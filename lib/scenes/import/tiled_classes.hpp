#pragma once

#include <optional>

#include "scenes/import/tiled_file.hpp"
#include "scenes/import/tiled_properties.hpp"

namespace gridcast::internal {

/// The custom classes of a map. A map stores only what differs from a class's defaults, which are
/// in its project. That is read when a class is first used.
class TiledClasses {
 public:
  /// Without a `project`, it takes the nearest one at or above the level.
  TiledClasses(fs::path level, std::optional<fs::path> project, Draft& draft);

  /// `own`, and the defaults of the class for the rest. `className` may be empty.
  Properties withDefaults(const std::string& className, Properties own);

  /// The same for a layer or a tileset.
  Properties propertiesOf(const Node& item) {
    return withDefaults(textOrEmpty(item["class"]), ownPropertiesOf(item));
  }

  /// Of a property whose value is of a class.
  Properties membersOf(const Property& property);

 private:
  void findProject();
  void load(const fs::path& project);

  fs::path level_;
  Draft& draft_;
  std::optional<TiledFile> project_;
  std::map<std::string, Properties> defaults_;
  bool hasLooked_ = false;
};

}  // namespace gridcast::internal
