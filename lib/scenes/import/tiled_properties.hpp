#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>

#include "base/json/node.hpp"
#include "scenes/import/draft.hpp"

namespace gridcast::internal {

/// Strings, numbers and flags are all Plain. Tiled's JSON leaves the members of a class Undeclared.
enum class PropertyType { Plain, Color, File, Object, Class, List, Undeclared };

/// A custom property, a member of a class or an item of a list.
struct Property {
  Node value;
  PropertyType type = PropertyType::Undeclared;
  std::string className;
  std::shared_ptr<const Property> fallback;  ///< Of a class: has the members that `value` lacks.
};

/// By their names in lower case.
using Properties = std::map<std::string, Property>;

/// From an object with a "type" and a "value".
Property readProperty(const Node& declaration);

/// From a list of those, or from an object of values. Before Tiled 1.2, `types` is one like it.
Properties readProperties(const Node& values, const std::optional<Node>& types = {});

/// Those of a layer, a tile or the like.
inline Properties ownPropertiesOf(const Node& item) {
  return readProperties(item["properties"], item["propertytypes"]);
}

/// Those of `over`, and the rest from `under`.
Properties overlaid(const Properties& under, Properties over);

/// Those that are named like one of `keys`. The others get a note, and so do references to objects.
Properties keepKnown(const Properties& properties, std::span<const std::string_view> keys,
                     Draft& draft);

}  // namespace gridcast::internal
