#pragma once

#include <memory>

#include "base/json/node.hpp"

namespace gridcast::internal {

/// A Tiled map, tileset or template. One in XML is recast in the shape of Tiled's JSON, so that a
/// single reader serves both; there, CSV data stays a string.
class TiledFile {
 public:
  TiledFile(std::string_view bytes, const fs::path& path);
  TiledFile(const TiledFile&) = delete;
  TiledFile& operator=(const TiledFile&) = delete;
  ~TiledFile();

  [[nodiscard]] Node root() const { return {tree_.get(), origins_}; }

 private:
  std::unique_ptr<nlohmann::json> tree_;
  Origins origins_;
};

/// A flag, which is true or false in JSON and 1 or 0 in XML.
inline bool readFlag(const Node& flag, bool fallback) {
  return flag.isNumber() ? flag.integer(0, 1) == 1 : flag.boolean(fallback);
}

inline std::string textOrEmpty(const Node& text) { return text.isText() ? text.text() : ""; }

/// Tiled 1.9 calls it "class", and so do layers. Empty if it has none.
inline std::string classNameOf(const Node& item) {
  const std::string name = textOrEmpty(item["class"]);
  return name.empty() ? textOrEmpty(item["type"]) : name;
}

inline bool isHidden(const Node& item) { return !readFlag(item["visible"], true); }

}  // namespace gridcast::internal
