#include "scenes/import/tiled_trial.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/core/text.hpp"
#include "scenes/reader/scene_reader.hpp"

namespace gridcast::internal {

void TiledTrial::check(const Json& entry, const Draft::Members& more) {
  Json scene = Json::object({{"map", Json::list({"?"})}, {"legend", Json::object({{"?", entry}})}});
  for (const auto& [key, value] : more) scene.add(key, value);

  // A colour stands in for each texture that it names, so no picture is read.
  for (std::size_t i = textureNames_.size(); i < draft_.textures.size(); ++i)
    textureNames_.insert(draft_.textures[i].first);
  std::set<std::string> named{"any"};
  for (const nlohmann::json& value : nlohmann::json::parse(scene.text()).flatten()) {
    if (value.is_string() && textureNames_.contains(value)) named.insert(value);
  }
  Json textures = Json::object();
  for (const std::string& name : named) textures.add(name, "#808080");
  scene.add("textures", textures);
  try {
    readScene(Document::parseScene(scene.text(), {}), {}, cache_, CameraNeed::Optional);
  } catch (const Error& error) {
    std::string message = error.what();
    for (const std::string_view place : {"/legend/?/", "/legend/?: ", "/sprites/0/", "/player/"})
      message = replaceAll(message, place, "");
    throw Error(message);
  }
}

Properties TiledTrial::keepSuitable(const Properties& properties, std::string_view owner,
                                    const std::function<void(const Properties&)>& attempt) {
  const auto faultOf = [&](const Properties& tried) -> std::optional<std::string> {
    try {
      attempt(tried);
      return std::nullopt;
    } catch (const Error& error) {
      return error.what();
    }
  };
  if (properties.empty() || !faultOf(properties)) return properties;
  // One may need another, as "open" needs "door", so go round until none can be added.
  Properties kept;
  std::map<std::string, std::string> faults;
  for (std::size_t before = SIZE_MAX; std::exchange(before, kept.size()) != kept.size();) {
    faults.clear();
    for (const auto& property : properties) {
      if (!kept.insert(property).second) continue;
      if (const auto fault = faultOf(kept)) {
        faults[property.first] = *fault;
        kept.erase(property.first);
      }
    }
  }
  for (const auto& [name, fault] : faults)
    draft_.note(
        fmt::format("left out the custom property {} of {} ({})", inQuotes(name), owner, fault));
  return kept;
}

}  // namespace gridcast::internal
