#pragma once

#include <map>
#include <string>
#include <vector>

#include "scenes/import/options.hpp"
#include "scenes/import/symbol_pool.hpp"
#include "scenes/import/tiled_covers.hpp"
#include "scenes/import/tiled_trial.hpp"
#include "scenes/import/tiled_values.hpp"

namespace gridcast::internal {

/// All that a map has in one cell.
struct TileStack {
  ByRole<Gid> tiles{};
  ByRole<std::uint8_t> layers{};  ///< From TiledLegend::layerWith, for each of the tiles.
  std::uint32_t cover = 0;        ///< From TiledCovers, or 0 if no rectangle lies on the cell.

  friend auto operator<=>(const TileStack&, const TileStack&) = default;
};

/// Turns stacks into symbols, and writes their entries into the draft's legend.
class TiledLegend {
 public:
  struct Kind {
    std::string symbol;
    Json entry;
    bool isOpen = true;  ///< The camera can stand in its middle.
  };

  /// `tileSize` is in pixels.
  TiledLegend(Vec2 tileSize, Tilesets& tilesets, TiledValues& values, TiledTrial& trial,
              Draft& draft)
      : tileSize_(tileSize), tilesets_(tilesets), values_(values), trial_(trial), draft_(draft) {}

  /// A number for a tile layer with these properties. It is 0 if none of them is a legend key.
  std::uint8_t layerWith(const Properties& properties);

  TiledCovers& covers() { return covers_; }

  const Kind& kindOf(TileStack stack);

 private:
  using LegendEntry = std::map<std::string, Json>;

  Properties propertiesOf(const TileStack& stack, LayerRole role);
  bool isPlainWall(const TileStack& stack);
  Properties propertiesOf(const TileStack& stack);
  LegendEntry entryFor(const TileStack& stack, const Properties& allowed);
  Json solidFor(const Cover::Part& part, const Properties& allowed, const LegendEntry& cell);
  bool isOpen(const LegendEntry& entry);

  Vec2 tileSize_;
  Tilesets& tilesets_;
  TiledValues& values_;
  TiledTrial& trial_;
  Draft& draft_;
  std::vector<Properties> ofLayers_{1};
  TiledCovers covers_{draft_};
  std::map<std::pair<Gid, std::uint8_t>, bool> isPlainWall_;
  std::map<TileStack, Kind> kinds_;
  std::map<std::string, std::string> symbolByEntry_{{"{}", "."}};
  SymbolPool pool_;
};

}  // namespace gridcast::internal
