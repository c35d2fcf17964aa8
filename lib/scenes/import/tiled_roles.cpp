#include "scenes/import/tiled_roles.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <list>

#include "base/core/text.hpp"

namespace gridcast::internal {
namespace {

constexpr std::array<std::pair<std::string_view, LayerRole>, 11> kRoleWords{
    {{"wall", LayerRole::Walls},
     {"collision", LayerRole::Walls},
     {"collider", LayerRole::Walls},
     {"solid", LayerRole::Walls},
     {"obstacle", LayerRole::Walls},
     {"floor", LayerRole::Floor},
     {"ground", LayerRole::Floor},
     {"background", LayerRole::Floor},
     {"ceiling", LayerRole::Ceiling},
     {"ceil", LayerRole::Ceiling},
     {"roof", LayerRole::Ceiling}}};

/// No more layers than this are unpacked to see how full they are.
constexpr int kMostInspections = 64;

/// The words of "Floor tiles", "floor_tiles" or "floorTiles2", in lower case.
std::vector<std::string> wordsOfName(std::string_view name) {
  std::vector<std::string> words(1);
  for (std::size_t i = 0; i < name.size(); ++i) {
    const auto isLower = [](char c) { return c >= 'a' && c <= 'z'; };
    const bool isUpper = name[i] >= 'A' && name[i] <= 'Z';
    if (!isLower(name[i]) && (!isUpper || (i > 0 && isLower(name[i - 1])))) words.emplace_back();
    if (isLower(name[i]) || isUpper) words.back() += lowerCase(name.substr(i, 1));
  }
  return words;
}

enum class Coverage { Empty, Partial, Full };

/// A layer of an infinite map is full if its tiles make a solid block that could be a room.
Coverage coverageOf(const PlacedLayer& layer, std::optional<Size> extent) {
  CellBounds bounds;
  std::size_t count = 0;
  forEachTile(readTileLayer(layer.node), [&](Cell cell, Gid /*gid*/) {
    bounds.include(cell);
    ++count;
  });
  if (count == 0) return Coverage::Empty;
  const Size block{bounds.area().width, bounds.area().height};
  const bool isFull = extent ? count >= extent->area()
                             : count >= block.area() && std::min(block.width, block.height) >= 3;
  return isFull ? Coverage::Full : Coverage::Partial;
}

class RoleChooser {
 public:
  RoleChooser(const std::vector<PlacedLayer>& layers, std::optional<Size> extent, Draft& draft)
      : free_(layers.begin(), layers.end()), extent_(extent), draft_(draft) {}

  ByRole<std::vector<PlacedLayer>> choose(const ImportOptions& options) {
    for (const LayerRole role : kRoles) {
      for (const std::string& name : options.layerNames[indexOfRole(role)]) {
        while (give(role, [&](const PlacedLayer& layer) { return layer.name == name; })) {
        }
      }
    }
    for (const LayerRole role : {LayerRole::Floor, LayerRole::Ceiling}) {
      if (lacks(role))
        give(role, [&](const PlacedLayer& layer) { return hasOwnName(layer, role); });
    }
    if (options.layerNames.front().empty()) chooseWalls();
    for (const LayerRole role : {LayerRole::Floor, LayerRole::Ceiling}) {
      if (lacks(role))
        give(role, [&](const PlacedLayer& layer) { return suggestedRole(layer.name) == role; });
    }
    const auto wasPassedOver = [&](const PlacedLayer& layer) {
      return layer.node.pointer() == firstFull_;
    };
    if (lacks(LayerRole::Floor) && give(LayerRole::Floor, wasPassedOver))
      noteGuess(LayerRole::Floor, "it has a tile in every cell");
    for (const PlacedLayer& layer : free_)
      draft_.note(fmt::format("left out the tile layer {}", inQuotes(layer.name)));
    return chosen_;
  }

 private:
  static bool hasOwnName(const PlacedLayer& layer, LayerRole role) {
    return parseName<LayerRole>(trimmed(layer.name)) == role;
  }

  [[nodiscard]] bool lacks(LayerRole role) const { return chosen_[indexOfRole(role)].empty(); }

  /// Gives the role to the first free layer that suits it.
  template <class Suits>
  bool give(LayerRole role, Suits suits) {
    const auto layer = std::find_if(free_.begin(), free_.end(), suits);
    if (layer == free_.end()) return false;
    chosen_[indexOfRole(role)].push_back(*layer);
    free_.erase(layer);
    return true;
  }

  Coverage inspect(const PlacedLayer& layer) {
    const Coverage coverage =
        ++inspections_ <= kMostInspections ? coverageOf(layer, extent_) : Coverage::Empty;
    if (coverage == Coverage::Full && firstFull_.empty()) firstFull_ = layer.node.pointer();
    return coverage;
  }

  void chooseWalls() {
    static constexpr LayerRole kWalls = LayerRole::Walls;
    const auto isSuggested = [](const PlacedLayer& layer) {
      return suggestedRole(layer.name) == kWalls;
    };
    const auto isUnknown = [](const PlacedLayer& layer) { return !suggestedRole(layer.name); };
    if (give(kWalls,
             [&](const PlacedLayer& layer) {
               return hasOwnName(layer, kWalls) && inspect(layer) != Coverage::Full;
             }) ||
        give(kWalls, [&](const PlacedLayer& layer) {
          return isSuggested(layer) && inspect(layer) == Coverage::Partial;
        })) {
      return;
    }
    // In a map that is seen from the side, "ground" is what is solid.
    const bool isGuessed =
        give(kWalls,
             [&](const PlacedLayer& layer) {
               return isUnknown(layer) && inspect(layer) == Coverage::Partial;
             }) ||
        give(kWalls, [&](const PlacedLayer& layer) { return inspect(layer) == Coverage::Partial; });
    if (isGuessed) noteGuess(kWalls, R"(no layer that is named "walls" has an open cell)");
    if (!isGuessed && !give(kWalls, isSuggested) && give(kWalls, isUnknown))
      noteGuess(kWalls, R"(no layer is named "walls")");
  }

  void noteGuess(LayerRole role, std::string_view reason) {
    draft_.note(fmt::format("the layer {} is the {}, since {}; --{} chooses another",
                            inQuotes(chosen_[indexOfRole(role)].front().name), nameOf(role), reason,
                            nameOf(role)));
  }

  std::list<PlacedLayer> free_;
  std::optional<Size> extent_;
  Draft& draft_;
  ByRole<std::vector<PlacedLayer>> chosen_;
  std::string firstFull_;  ///< The pointer of a layer that was too full to be the walls.
  int inspections_ = 0;
};

}  // namespace

std::optional<LayerRole> suggestedRole(std::string_view name) {
  for (const std::string& word : wordsOfName(name)) {
    for (const auto& [known, role] : kRoleWords) {
      if (word == known || word == fmt::format("{}s", known)) return role;
    }
  }
  return std::nullopt;
}

ByRole<std::vector<PlacedLayer>> assignRoles(const std::vector<PlacedLayer>& layers,
                                             std::optional<Size> extent,
                                             const ImportOptions& options, Draft& draft) {
  return RoleChooser(layers, extent, draft).choose(options);
}

}  // namespace gridcast::internal
