#pragma once

#include <map>
#include <string>
#include <vector>

#include "scenes/import/options.hpp"
#include "scenes/import/tiled_objects.hpp"
#include "scenes/import/tiled_trial.hpp"
#include "scenes/import/tiled_values.hpp"

namespace gridcast::internal {

/// Hands out map symbols: dense ones for walls and light ones for floors, and then other letters.
class SymbolPool {
 public:
  std::string next(bool isWall);

 private:
  std::string_view walls_ = "#ABCDEFGHIJKLMNOPQRSTUVWYZ123456789@%&$";
  std::string_view floors_ = ",:;_-~+=abcdefghijklmnopqrstuvwyz";
  std::uint32_t spare_ = 0xc0;
};

/// All that a map has in one cell.
struct TileStack {
  ByRole<Gid> tiles{};
  ByRole<std::uint8_t> layers{};  ///< From TiledLegend::layerWith, for each of the tiles.
  std::uint32_t cover = 0;  ///< From TiledLegend::covered, or 0 if no rectangle lies on the cell.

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

  /// The cover `under`, with a rectangle laid on it. `box` is its part of the cell: x0, y0, x1, y1.
  std::uint32_t covered(std::uint32_t under, const TiledObjects::Rectangle& rectangle,
                        std::array<double, 4> box);

  const Kind& kindOf(TileStack stack);

 private:
  /// A wall in a part of a cell.
  struct Part {
    std::array<double, 4> box;
    Properties properties;
  };
  struct Cover {
    bool isWall = false;
    std::vector<Part> parts;
    Properties properties;
  };
  using LegendEntry = std::map<std::string, Json>;

  Properties propertiesOf(const TileStack& stack, LayerRole role);
  bool isPlainWall(const TileStack& stack);
  Properties propertiesOf(const TileStack& stack);
  LegendEntry entryFor(const TileStack& stack, const Properties& allowed);
  Json solidFor(const Part& part, const Properties& allowed, const LegendEntry& cell);
  bool isOpen(const LegendEntry& entry);

  Vec2 tileSize_;
  Tilesets& tilesets_;
  TiledValues& values_;
  TiledTrial& trial_;
  Draft& draft_;
  std::vector<Properties> ofLayers_{1};
  std::vector<Cover> covers_{1};
  std::map<std::tuple<std::uint32_t, const TiledObjects::Rectangle*, std::array<double, 4>>,
           std::uint32_t>
      coverIds_;
  std::map<std::pair<Gid, std::uint8_t>, bool> isPlainWall_;
  std::map<TileStack, Kind> kinds_;
  std::map<std::string, std::string> symbolByEntry_{{"{}", "."}};
  SymbolPool pool_;
};

}  // namespace gridcast::internal
