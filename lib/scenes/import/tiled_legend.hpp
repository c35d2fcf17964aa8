#pragma once

#include <map>
#include <string>
#include <vector>

#include "scenes/import/options.hpp"
#include "scenes/import/tiled_objects.hpp"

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
  std::uint32_t cover = 0;  ///< From TiledLegend::covered, or 0 if no rectangle lies on the cell.

  friend auto operator<=>(const TileStack&, const TileStack&) = default;
};

/// Turns stacks into symbols, and writes their entries into the draft's legend.
class TiledLegend {
 public:
  struct Kind {
    std::string symbol;
    bool isOpen = true;
  };

  /// `ofLayers` are the properties that all tiles of a role have.
  TiledLegend(ByRole<Properties> ofLayers, Tilesets& tilesets, Draft& draft)
      : ofLayers_(std::move(ofLayers)), tilesets_(tilesets), draft_(draft) {}

  /// The cover `under`, with a rectangle laid on it. `box` is its part of the cell: x0, y0, x1, y1.
  std::uint32_t covered(std::uint32_t under, const TiledObjects::Rectangle& rectangle,
                        std::array<double, 4> box);

  const Kind& kindOf(TileStack stack);

 private:
  struct Cover {
    bool isWall = false;
    std::vector<std::array<double, 4>> boxes;
    Properties properties;
  };
  using LegendEntry = std::map<std::string, Json>;

  Properties propertiesOf(const TileStack& stack, LayerRole role);
  bool isPlainWall(const TileStack& stack);
  LegendEntry entryFor(const TileStack& stack);
  void apply(const Properties& properties, const std::optional<Json>& ownTexture,
             LegendEntry& entry);
  Json textureFrom(const Node& value);
  Json madeUpWall();

  ByRole<Properties> ofLayers_;
  Tilesets& tilesets_;
  Draft& draft_;
  std::vector<Cover> covers_{1};
  std::map<std::tuple<std::uint32_t, const TiledObjects::Rectangle*, std::array<double, 4>>,
           std::uint32_t>
      coverIds_;
  std::map<Gid, bool> isPlainWall_;
  std::map<TileStack, Kind> kinds_;
  std::map<std::string, std::string> symbolByEntry_{{"{}", "."}};
  std::map<fs::path, std::string> textureByFile_;
  bool hasMadeUpWall_ = false;
  SymbolPool pool_;
};

}  // namespace gridcast::internal
