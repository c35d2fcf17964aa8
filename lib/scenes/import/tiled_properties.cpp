#include "scenes/import/tiled_properties.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/core/text.hpp"
#include "base/json/parser.hpp"
#include "scenes/import/tiled_file.hpp"

namespace gridcast::internal {
namespace {

Json valueOfText(const Node& value) {
  const std::string_view text = trimmed(value.text());
  if (const auto number = parseNumber<double>(text)) return *number;
  if (text == "true" || text == "false") return text == "true";
  if (text.starts_with('[') || text.starts_with('{'))
    return Json::verbatim(
        blame(value.location(), [&] { return parseJson(text, "its text").dump(); }));
  // Tiled puts alpha first.
  if (text.size() == 9 && text.starts_with('#'))
    return fmt::format("#{}{}", text.substr(3),
                       lowerCase(text).starts_with("#ff") ? "" : text.substr(1, 2));
  return text;
}

}  // namespace

Properties readProperties(const Node& properties) {
  Properties found;
  if (properties.isList()) {
    for (const Node& property : properties.items(""))
      found.try_emplace(lowerCase(textOrEmpty(property["name"])), property["value"]);
  } else if (properties.isObject()) {
    for (const std::string& name : properties.keys())
      found.try_emplace(lowerCase(name), properties[name]);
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
  for (const auto& [name, value] : properties) {
    if (!hasItem(keys, name) || !draft.takesProperties) {
      draft.note(fmt::format("left out the custom property {}", inQuotes(name)));
    } else if (value && !(value.isText() && value.text().empty())) {
      known.try_emplace(name, value);
    }
  }
  return known;
}

Json sceneValue(const Node& value) {
  if (value.isText()) return valueOfText(value);
  if (value.isList()) {
    Json items = Json::list();
    for (const Node& item : value.items("a list")) {
      const bool isTyped = item["type"] && item["value"];  // As in a property of the type "list".
      items.push(isTyped ? sceneValue(item["value"]) : Json::verbatim(item.dump()));
    }
    return items;
  }
  if (!value.isObject()) return Json::verbatim(value.dump());
  Json members = Json::object();
  for (const std::string& name : value.keys()) members.add(name, sceneValue(value[name]));
  return members;
}

}  // namespace gridcast::internal
