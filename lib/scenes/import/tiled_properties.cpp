#include "scenes/import/tiled_properties.hpp"

#include <fmt/format.h>

#include "base/core/text.hpp"
#include "scenes/import/tiled_file.hpp"

namespace gridcast::internal {
namespace {

PropertyType typeNamed(const Node& type) {
  const std::string name = textOrEmpty(type);
  return name == "color"    ? PropertyType::Color
         : name == "file"   ? PropertyType::File
         : name == "object" ? PropertyType::Object
         : name == "class"  ? PropertyType::Class
         : name == "list"   ? PropertyType::List
                            : PropertyType::Plain;
}

}  // namespace

Property readProperty(const Node& declaration) {
  // A project spells this key in another way than a map.
  const Node className = declaration[declaration["propertyType"] ? "propertyType" : "propertytype"];
  return {declaration["value"], typeNamed(declaration["type"]), textOrEmpty(className)};
}

Properties readProperties(const Node& values, const std::optional<Node>& types) {
  Properties found;
  if (values.isList()) {
    for (const Node& declaration : values.items(""))
      found.try_emplace(lowerCase(textOrEmpty(declaration["name"])), readProperty(declaration));
  } else if (values.isObject()) {
    for (const std::string& name : values.keys()) {
      Property property{values[name]};
      if (types && (*types)[name]) property.type = typeNamed((*types)[name]);
      found.try_emplace(lowerCase(name), std::move(property));
    }
  }
  return found;
}

Properties overlaid(const Properties& under, Properties over) {
  over.insert(under.begin(), under.end());
  return over;
}

Properties keepKnown(const Properties& properties, std::span<const std::string_view> keys,
                     Draft& draft) {
  Properties known;
  for (const auto& [name, property] : properties) {
    if (!hasItem(keys, name)) {
      draft.note(fmt::format("left out the custom property {}", inQuotes(name)));
    } else if (property.type == PropertyType::Object) {
      draft.note(fmt::format("left out the custom property {}, which refers to an object",
                             inQuotes(name)));
    } else if (property.value && !(property.value.isText() && property.value.text().empty())) {
      known.try_emplace(name, property);
    }
  }
  return known;
}

}  // namespace gridcast::internal
