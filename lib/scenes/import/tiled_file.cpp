#include "scenes/import/tiled_file.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "base/core/text.hpp"
#include "base/json/parser.hpp"
#include "base/text/text_file.hpp"

namespace gridcast::internal {
namespace {

using nlohmann::json;

constexpr auto kTextAttributes = keyList("name", "source", "template", "orientation", "encoding",
                                         "compression", "objectalignment", "type", "class");

json numberOrText(std::string_view text) {
  const auto number = parseNumber<double>(trimmed(text));
  return number ? json(*number) : json(text);
}

/// The properties, members or items below `holder`. In JSON, a class has only the values of its
/// members; here it keeps their types too.
json propertiesOf(pugi::xml_node holder, const char* element, int depth) {
  json all = json::array();
  if (depth > limits::kNesting) return all;
  for (const pugi::xml_node node : holder.children(element)) {
    const pugi::xml_node members = node.child("properties");
    const std::string_view type = node.attribute("type").as_string(members.empty() ? "" : "class");
    all.push_back(
        {{"name", node.attribute("name").value()},
         {"type", type},
         {"propertytype", node.attribute("propertytype").value()},
         {"value", type == "class"  ? propertiesOf(members, "property", depth + 1)
                   : type == "list" ? propertiesOf(node, "item", depth + 1)
                                    : json(node.attribute("value").as_string(node.text().get()))}});
  }
  return all;
}

json attributesOf(pugi::xml_node node) {
  json object = json::object();
  for (const pugi::xml_attribute attribute : node.attributes()) {
    const bool isText = hasItem(kTextAttributes, attribute.name());
    object[attribute.name()] = isText ? json(attribute.value()) : numberOrText(attribute.value());
  }
  object["properties"] = propertiesOf(node.child("properties"), "property", 1);
  return object;
}

/// A tileset, or one of its tiles.
json withImage(pugi::xml_node node) {
  json object = attributesOf(node);
  if (const pugi::xml_node image = node.child("image")) {
    const pugi::xml_node embedded = image.child("data");
    object["image"] = embedded.empty() ? image.attribute("source").value()
                                       : std::string("data:;base64,") + embedded.text().get();
    object["imagewidth"] = image.attribute("width").as_int();
    object["imageheight"] = image.attribute("height").as_int();
    if (const pugi::xml_attribute clear = image.attribute("trans"))
      object["transparentcolor"] = clear.value();
  }
  json frames = json::array();
  for (const pugi::xml_node frame : node.child("animation").children("frame"))
    frames.push_back(attributesOf(frame));
  if (!node.child("objectgroup").child("object").empty())
    object["objectgroup"]["objects"] = json::array({true});
  if (!frames.empty()) object["animation"] = std::move(frames);
  return object;
}

json tilesetOf(pugi::xml_node node) {
  json tileset = withImage(node);
  if (!node.child("tileoffset").empty()) tileset["tileoffset"] = true;
  tileset["tiles"] = json::array();
  for (const pugi::xml_node tile : node.children("tile"))
    tileset["tiles"].push_back(withImage(tile));
  return tileset;
}

json tilesOf(pugi::xml_node holder, const json& layer) {
  if (layer.contains("encoding")) return holder.text().get();
  json ids = json::array();
  for (const pugi::xml_node tile : holder.children("tile"))
    ids.push_back(numberOrText(tile.attribute("gid").as_string("0")));
  return ids;
}

void addData(pugi::xml_node data, json& layer) {
  for (const char* key : {"encoding", "compression"}) {
    if (const pugi::xml_attribute value = data.attribute(key)) layer[key] = value.value();
  }
  for (const pugi::xml_node node : data.children("chunk")) {
    json chunk = attributesOf(node);
    chunk["data"] = tilesOf(node, layer);
    layer["chunks"].push_back(std::move(chunk));
  }
  if (!layer.contains("chunks")) layer["data"] = tilesOf(data, layer);
}

json pointsOf(pugi::xml_node shape) {
  json points = json::array();
  for (const std::string_view pair : split(trimmed(shape.attribute("points").value()), ' ')) {
    const std::vector<std::string_view> parts = split(pair, ',');
    points.push_back({{"x", numberOrText(parts.front())},
                      {"y", numberOrText(parts.size() == 2 ? parts.back() : "")}});
  }
  return points;
}

json objectOf(pugi::xml_node node) {
  json object = attributesOf(node);
  for (const pugi::xml_node shape : node.children()) {
    const std::string name = shape.name();
    if (name == "polyline" || name == "polygon") object[name] = pointsOf(shape);
    if (name == "ellipse" || name == "capsule" || name == "point" || name == "text")
      object[name] = true;
  }
  return object;
}

json layersOf(pugi::xml_node parent, int depth, const std::string& file) {
  if (depth > limits::kNesting)
    throw Error({file},
                fmt::format("groups nest deeper than the limit of {} levels", limits::kNesting));
  json layers = json::array();
  for (const pugi::xml_node node : parent.children()) {
    const std::string_view type = node.name();
    if (type != "layer" && type != "objectgroup" && type != "imagelayer" && type != "group")
      continue;
    json layer = attributesOf(node);
    layer["type"] = type == "layer" ? "tilelayer" : type;
    if (type == "layer") addData(node.child("data"), layer);
    if (type == "group") layer["layers"] = layersOf(node, depth + 1, file);
    layer["objects"] = json::array();
    for (const pugi::xml_node object : node.children("object"))
      layer["objects"].push_back(objectOf(object));
    layers.push_back(std::move(layer));
  }
  return layers;
}

json parseXml(std::string_view text, const std::string& file) {
  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!result)
    throw Error({file, placeIn(text, result.offset)},
                fmt::format("invalid XML: {}", result.description()));
  const pugi::xml_node root = document.document_element();
  if (std::string_view(root.name()) == "tileset") return tilesetOf(root);
  if (std::string_view(root.name()) == "template")
    return {{"tileset", attributesOf(root.child("tileset"))},
            {"object", objectOf(root.child("object"))}};
  json map = attributesOf(root);
  map["layers"] = layersOf(root, 1, file);
  map["tilesets"] = json::array();
  for (const pugi::xml_node tileset : root.children("tileset"))
    map["tilesets"].push_back(tilesetOf(tileset));
  return map;
}

}  // namespace

TiledFile::TiledFile(std::string_view bytes, const fs::path& path)
    : origins_{{"", {textOf(path), path.parent_path()}}} {
  const std::string_view text = plainText(bytes, textOf(path));
  if (trimmed(text).empty())
    throw Error({path}, "the file is empty; expected XML or JSON from Tiled");
  tree_ = std::make_unique<json>(trimmed(text).starts_with('<') ? parseXml(text, textOf(path))
                                                                : parseJson(text, textOf(path)));
}

TiledFile::~TiledFile() = default;

}  // namespace gridcast::internal
