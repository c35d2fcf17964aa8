#pragma once

#include <map>
#include <span>
#include <string>

#include "base/json/node.hpp"
#include "scenes/import/draft.hpp"

namespace gridcast::internal {

/// Custom properties, as the values by their names in lower case.
using Properties = std::map<std::string, Node>;

/// From a list of names and values or, as before Tiled 1.2, from an object.
Properties readProperties(const Node& properties);

/// Those of `over`, and the rest from `under`.
Properties overlaid(const Properties& under, Properties over);

/// Those that are named like one of `keys`. The others get a note.
Properties keepKnown(const Properties& properties, std::span<const std::string_view> keys,
                     Draft& draft);

/// A property's value as a scene has it. Text that reads as JSON is taken for that.
Json sceneValue(const Node& value);

}  // namespace gridcast::internal
