#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/core/names.hpp"
#include "base/system/file.hpp"
#include "scenes/textures/face_style.hpp"

namespace gridcast::internal {

enum class Overwrite { No, Yes };

/// What a symbol of a .cub map stands for.
enum class SymbolKind { Open, Wall, Door, Sprite };
constexpr Names<4> namesOf(SymbolKind /*tag*/) { return {"open", "wall", "door", "sprite"}; }

struct SymbolMeaning {
  SymbolKind kind = SymbolKind::Open;
  std::optional<fs::path> image;
};

/// What a tile layer of a Tiled map stands for.
enum class LayerRole { Walls, Floor, Ceiling };
constexpr Names<3> namesOf(LayerRole /*tag*/) { return {"walls", "floor", "ceiling"}; }

inline constexpr std::array kRoles{LayerRole::Walls, LayerRole::Floor, LayerRole::Ceiling};
constexpr std::size_t indexOfRole(LayerRole role) { return static_cast<std::size_t>(role); }

template <class Item>
using ByRole = std::array<Item, 3>;

/// What the user says about a level, where the level itself is silent.
struct ImportOptions {
  Overwrite overwrite = Overwrite::No;
  std::map<char, SymbolMeaning> symbols;
  std::optional<FaceNames> faceNames;
  ByRole<std::vector<std::string>> layerNames;
  std::optional<fs::path> project;  ///< Of a Tiled map.
};

}  // namespace gridcast::internal
