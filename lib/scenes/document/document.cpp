#include "scenes/document/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/core/text.hpp"
#include "base/json/parser.hpp"
#include "base/text/text_file.hpp"

namespace gridcast::internal {
namespace {

using nlohmann::json;

/// Keys of which an object can have only one.
std::span<const std::string_view> exclusiveKeysIn(std::string_view pointer) {
  static constexpr auto kAims = keyList("heading", "bearing", "look_at");
  static constexpr auto kPathKinds = keyList("keyframes", "poses", "route", "walk");
  static constexpr auto kPaces = keyList("speed", "duration");
  if (pointer == "/player") return kAims;
  if (pointer == "/path") return kPathKinds;
  if (pointer == "/path/route") return kPaces;
  return {};
}

/// Setting one of those removes the others.
void dropExcluded(json& object, const std::string& pointer, std::string_view key) {
  const std::span<const std::string_view> exclusive = exclusiveKeysIn(pointer);
  if (!hasItem(exclusive, key)) return;
  for (const std::string_view other : exclusive) {
    if (other == key || object.erase(std::string(other)) == 0) continue;
    // A kind of path takes with it the keys that do not suit the new one.
    if (other == "keyframes") object.erase("follow_ground");
    if (key == "keyframes" || key == "poses") object.erase("events");
  }
}

Origin originOf(const fs::path& file) { return {inputName(file), file.parent_path()}; }

/// JSON has no .5, +2 or 007, but people who type those mean numbers, except as a label or a name.
json typedValue(std::string_view key, std::string_view value, const std::string& option) {
  if (json::accept(value.begin(), value.end())) return parseJson(value, option);
  const auto number = parseNumber<double>(value.substr(value.starts_with('+') ? 1 : 0));
  const bool takesText = hasItem(keyList("text", "name", "file", "atlas", "texture"), key);
  return number && !takesText ? json(*number) : json(std::string(plainText(value, option)));
}

}  // namespace

Document::Document() : tree_(std::make_unique<json>()) {}
Document::Document(const Document& other)
    : tree_(std::make_unique<json>(*other.tree_)), origins_(other.origins_), files_(other.files_) {}
Document::Document(Document&& other) noexcept = default;
Document& Document::operator=(Document&& other) noexcept = default;
Document::~Document() = default;

Document Document::parse(std::string_view bytes, const Origin& origin, int firstLine) {
  Document document;
  *document.tree_ = parseJson(bytes, origin.file, firstLine);
  document.origins_[""] = origin;
  return document;
}

Document Document::loadScene(const fs::path& file, const NoteFile& noteFile) {
  if (noteFile) noteFile(file);
  Document document;
  document.files_.push_back(file);
  document.extendWith(readFile(file, limits::kSceneBytes).view(), originOf(file), noteFile);
  return document;
}

Document Document::parseScene(std::string_view bytes, const Origin& origin) {
  Document document;
  document.extendWith(bytes, origin);
  return document;
}

void Document::extendWith(std::string_view bytes, const Origin& origin, const NoteFile& noteFile) {
  std::vector<Document> layers;
  layers.push_back(parse(bytes, origin));
  while (true) {
    const Node layer = layers.back().root();
    if (!layer.isObject()) layer.expected(R"(a scene: an object with "map" and "player")");
    if (const int version = layer["version"].integer(1, INT32_MAX, 1); version > kSceneVersion) {
      layer["version"].fail(fmt::format(
          "found version {}; this gridcast reads scenes up to version {}", version, kSceneVersion));
    }
    const Node extends = layer["extends"];
    if (!extends) break;
    const fs::path base = extends.path();
    const auto isBase = [&](const fs::path& file) { return isSameFile(file, base); };
    if (std::any_of(files_.begin(), files_.end(), isBase)) {
      extends.fail(fmt::format("found a cycle: {} ends up extending itself", textOf(base)));
    }
    if (layers.size() > limits::kExtends) {
      extends.fail(fmt::format("the chain of \"extends\" is longer than the limit of {} files",
                               limits::kExtends + 1));
    }
    files_.push_back(base);
    if (noteFile) noteFile(base);
    const Buffer text =
        blame(extends.location(), [&] { return readFile(base, limits::kSceneBytes); });
    layers.push_back(parse(text.view(), originOf(base)));
  }
  for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer) {
    layer->tree_->erase("extends");
    merge(*tree_, std::move(*layer->tree_), "", layer->origins_.at(""));
  }
}

void Document::replaceOrigin(const std::string& pointer, const Origin& origin) {
  // '0' follows '/', so this range is everything below the pointer.
  origins_.erase(origins_.lower_bound(pointer + '/'), origins_.lower_bound(pointer + '0'));
  origins_[pointer] = origin;
}

// RFC 7386, but the nulls in variants are kept for when those are merged in their turn.
void Document::merge(json& target, json&& patch, const std::string& pointer, const Origin& origin) {
  if (!patch.is_object() || pointer == "/test/variants") {
    target = std::move(patch);
    replaceOrigin(pointer, origin);
    return;
  }
  if (!target.is_object()) target = json::object();
  origins_[pointer] = origin;
  auto& members = patch.get_ref<json::object_t&>();
  for (const auto& [key, value] : members) {
    if (!value.is_null()) dropExcluded(target, pointer, key);
  }
  for (auto& [key, value] : members) {
    if (value.is_null()) {
      target.erase(key);
    } else {
      merge(target[key], std::move(value), pointerTo(pointer, key), origin);
    }
  }
}

Document Document::withVariant(const std::string& name) const {
  Document document;
  document.origins_ = origins_;
  document.files_ = files_;
  // The other variants are not copied, or the time would grow with the square of their number.
  for (const auto& [key, value] : tree_->items()) {
    if (key != "test") (*document.tree_)[key] = value;
  }
  json& test = (*document.tree_)["test"] = json::object();
  for (const auto& [key, value] : tree_->at("test").items()) {
    if (key != "variants") test[key] = value;
  }
  Origin origin = root()["test"]["variants"][name].origin();
  origin.prefix = pointerTo("/test/variants", name);
  document.merge(*document.tree_, json(tree_->at("test").at("variants").at(name)), "", origin);
  return document;
}

void Document::set(std::string_view dottedKey, std::string_view value, const std::string& option) {
  const Origin origin{option};
  const std::vector<std::string_view> steps = split(dottedKey, '.');
  json parsed = typedValue(steps.back(), value, option);
  if (steps.size() > limits::kNesting) {
    throw Error({option},
                fmt::format("the key is deeper than the limit of {} levels", limits::kNesting));
  }
  json* target = tree_.get();
  std::string pointer;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const std::string step(steps[i]);
    const bool removing = parsed.is_null() && i + 1 == steps.size();
    if (target->is_array()) {
      const auto index = parseNumber<std::size_t>(step);
      if (!index || *index > target->size() || (removing && *index == target->size())) {
        throw Error(
            {option, pointer},
            fmt::format("found the index {}; the list has {}, counted from 0", inQuotes(step),
                        counted(static_cast<std::int64_t>(target->size()), "item")));
      }
      if (removing) return target->erase(*index);
      target = &(*target)[*index];
      pointer = pointerTo(pointer, std::to_string(*index));
      continue;
    }
    if (parsed.is_null() && !target->contains(step)) return;
    if (!target->is_object()) {
      if (parseNumber<int>(step) && pointer != "/legend" && !pointer.starts_with("/path/")) {
        throw Error({option, pointer}, "the scene has no list here to index; set the whole list");
      }
      *target = json::object();
      replaceOrigin(pointer, origin);
    }
    if (removing) return static_cast<void>(target->erase(step));
    dropExcluded(*target, pointer, step);
    target = &(*target)[step];
    pointer = pointerTo(pointer, step);
  }
  *target = std::move(parsed);
  replaceOrigin(pointer, origin);
}

void Document::put(const std::string& pointer, const json& value) {
  const json::json_pointer place(pointer);
  json& parent = (*tree_)[place.parent_pointer()];
  if (value.is_null() && parent.is_object()) {
    parent.erase(place.back());
  } else {
    (*tree_)[place] = value;
  }
}

std::vector<Node> Document::fileNodes() const {
  std::vector<Node> nodes;
  const auto add = [&](const Node& file) {
    if (file.isText() && !file.text().starts_with('#')) nodes.push_back(file);
  };
  const Node sky = root()["sky"];
  // As in the reader, the name of a texture or of one of its tiles comes before that of a file.
  bool skyIsFile = sky.isText() && pathOf(sky.text()).has_extension();
  const auto noteName = [&](const std::string& name) {
    skyIsFile = skyIsFile && sky.text() != name && !sky.text().starts_with(name + ':');
  };
  const auto addTexture = [&](const Node& entry) {
    if (entry["name"].isText()) noteName(entry["name"].text());
    for (const Node& file : {entry, entry["file"], entry["atlas"]}) add(file);
  };
  if (root()["map"].isText()) nodes.push_back(root()["map"]);
  const Node textures = root()["textures"];
  if (textures.isList()) {
    for (const Node& entry : textures.items("")) addTexture(entry);
  } else if (textures.isObject()) {
    for (const std::string& name : textures.keys()) {
      noteName(name);
      addTexture(textures[name]);
    }
  }
  if (!sky.isText() || skyIsFile) addTexture(sky);
  return nodes;
}

std::vector<fs::path> Document::namedFiles() const {
  std::vector<fs::path> files = files_;
  for (const Node& file : fileNodes()) files.push_back(file.origin().folder / pathOf(file.text()));
  return files;
}

std::string Document::toStandaloneScene() const {
  json copy = *tree_;
  for (const Node& file : fileNodes())
    copy[json::json_pointer(file.pointer())] = standaloneNameOf(file.path());
  return copy.dump(1, ' ', false, json::error_handler_t::replace);
}

std::string standaloneNameOf(const fs::path& file) {
  std::string name = textOf(fs::absolute(file));
  if (isUtf8(name)) return name;
  return json::parse(json(name).dump(-1, ' ', false, json::error_handler_t::replace));
}

}  // namespace gridcast::internal
