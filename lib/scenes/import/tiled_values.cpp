#include "scenes/import/tiled_values.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/core/text.hpp"
#include "base/json/parser.hpp"
#include "scenes/import/texture_file.hpp"

namespace gridcast::internal {
namespace {

constexpr auto kKeysOfTextures =
    keyList("wall", "door", "floor", "ceiling", "riser", "frame", "north", "east", "south", "west",
            "texture", "views", "frames");

/// Tiled puts alpha first, and a scene puts it last.
std::optional<Json> colorFromTiled(std::string_view text) {
  if (text == "#00000000") return std::nullopt;
  if (text.size() != 9) return text;
  return fmt::format("#{}{}", text.substr(3),
                     lowerCase(text).starts_with("#ff") ? "" : text.substr(1, 2));
}

}  // namespace

/// Of one property, with all that is nested in it.
class TiledValues::Conversion {
 public:
  Conversion(TiledValues& values, const std::optional<Json>& ownTexture)
      : values_(values), ownTexture_(ownTexture) {}

  std::optional<Json> convert(std::string_view key, const Property& property, int depth) {
    // The defaults of classes may refer to one another, so a small project can be endless.
    constexpr int kMostValues = 100'000;
    if (depth > limits::kNesting || ++count_ > kMostValues)
      throw Error("its classes nest too deeply, or hold themselves");
    if (property.type == PropertyType::Object) {
      values_.draft_.note(
          fmt::format("left out the member {}, which refers to an object", inQuotes(key)));
      return std::nullopt;
    }
    if (!property.value) return std::nullopt;
    if (property.type == PropertyType::Class || property.value.isObject())
      return fromMembers(property, depth);
    return property.value.isList() ? fromItems(key, property, depth)
                                   : fromScalar(key, property, depth);
  }

 private:
  std::optional<Json> fromMembers(const Property& property, int depth) {
    std::optional<Json> object;
    for (auto& [name, member] : values_.classes_.membersOf(property)) {
      if (property.type == PropertyType::Plain) member.type = PropertyType::Plain;
      if (const auto value = convert(name, member, depth + 1))
        (object ? *object : object.emplace(Json::object())).add(name, *value);
    }
    return object;
  }

  std::optional<Json> fromItems(std::string_view key, const Property& property, int depth) {
    std::optional<Json> list;
    for (const Node& item : property.value.items("a list")) {
      const Property typed =
          item["type"] ? readProperty(item) : Property{item, PropertyType::Plain};
      if (const auto value = convert(key, typed, depth + 1))
        (list ? *list : list.emplace(Json::list())).push(*value);
    }
    return list;
  }

  std::optional<Json> fromScalar(std::string_view key, const Property& property, int depth) {
    const Node& value = property.value;
    const std::string text(trimmed(value.isText() ? value.text() : value.dump()));
    if (text.empty() || text == ".") return std::nullopt;
    const bool isTexture = hasItem(kKeysOfTextures, key);
    if (property.type == PropertyType::File)
      return isTexture ? values_.textureFromFile(value.path()) : text;
    if (text.starts_with('#'))
      return property.type == PropertyType::Plain ? text : colorFromTiled(text);
    if (text.starts_with('[') || text.starts_with('{')) {
      const nlohmann::json tree = parseJson(text, "its text");
      const Origins origins{{"", value.origin()}};
      return convert(key, {Node(&tree, origins), PropertyType::Plain}, depth + 1);
    }
    if (isTexture) return fromTexture(text, value, depth);
    if (text == "true" || text == "false") return text == "true";
    const auto number = parseNumber<double>(text);
    return number ? Json(*number) : text;
  }

  std::optional<Json> fromTexture(const std::string& text, const Node& value, int depth) {
    if (text == "true") return ownTexture_ ? *ownTexture_ : values_.madeUpWall();
    if (text == "false") return depth == 0 ? std::optional<Json>(false) : std::nullopt;
    const auto number = parseNumber<double>(text);
    if (!number) return values_.textureFromFile(value.path());
    if (*number < 0 || *number > UINT32_MAX || *number != std::floor(*number))
      throw Error(fmt::format("found {}; expected a colour, an image file or a tile's id", text));
    if (*number == kNoTile) return std::nullopt;
    return values_.tilesets_.textureOf(static_cast<Gid>(*number));
  }

  TiledValues& values_;
  const std::optional<Json>& ownTexture_;
  int count_ = 0;
};

std::optional<Json> TiledValues::sceneValue(std::string_view key, const Property& property,
                                            const std::optional<Json>& ownTexture) {
  return Conversion(*this, ownTexture).convert(key, property, 0);
}

Json TiledValues::withProperties(Json object, const Properties& properties) {
  for (const auto& [key, property] : properties) {
    if (const auto value = sceneValue(key, property)) object.add(key, *value);
  }
  return object;
}

Json TiledValues::madeUpWall() {
  if (!std::exchange(hasMadeUpWall_, true)) {
    draft_.textures.emplace_back("brick", Json::object({{"pattern", "brick"}}));
    draft_.note(
        R"(walls that have no tile got a brick pattern; a property "wall" gives them another)");
  }
  return "brick";
}

Json TiledValues::textureFromFile(const fs::path& file) {
  if (const auto known = textureByFile_.find(file); known != textureByFile_.end())
    return known->second;
  const std::string name = fmt::format("image{}", textureByFile_.size() + 1);
  const std::string reference = importTextureFile(file, name, draft_).reference;
  draft_.textures.emplace_back(name, Json::object({{"file", reference}}));
  return textureByFile_[file] = name;
}

}  // namespace gridcast::internal
