#pragma once

#include <map>
#include <optional>

#include "base/json/node.hpp"
#include "scenes/import/draft.hpp"

namespace gridcast::internal {

/// The images of a map's tilesets. One that is embedded becomes a PNG beside the scene.
class TiledImages {
 public:
  struct Found {
    std::string name;       ///< For messages.
    std::string reference;  ///< How the scene names it.
    Size size;
  };

  explicit TiledImages(Draft& draft) : draft_(draft) {}

  /// `image` is a file's name or a data URL. Nothing, and a note, if the file is missing.
  const std::optional<Found>& find(const Node& image);

 private:
  std::optional<Found> read(const fs::path& file);
  Found unpack(const Node& image);

  Draft& draft_;
  std::map<std::string, std::optional<Found>> known_;
};

}  // namespace gridcast::internal
