#include "scenes/import/tiled_grid.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>

namespace gridcast::internal {
namespace {

Cell cellAt(Vec2 point) {
  constexpr double kFarthest = 1 << 28;
  const auto index = [=](double at) {
    return static_cast<int>(std::clamp(std::floor(at), -kFarthest, kFarthest));
  };
  return {index(point.x), index(point.y)};
}

/// The last cell that a rectangle covers.
Cell lastCellOf(const TiledObjects::Rectangle& rectangle) {
  return cellAt({std::ceil(rectangle.most.x) - 1, std::ceil(rectangle.most.y) - 1});
}

struct ReadLayer {
  const PlacedLayer* source;
  LayerRole role;
  std::vector<TileChunk> chunks;
};

/// The least rectangle round the tiles, the walls, the player and the route of an infinite map.
Rect boundsOf(const Node& map, const std::vector<ReadLayer>& layers, const TiledObjects& objects) {
  CellBounds bounds;
  for (const ReadLayer& layer : layers)
    forEachTile(layer.chunks, [&](Cell cell, Gid /*gid*/) { bounds.include(cell); });
  for (const Vec2 point : objects.route()) bounds.include(cellAt(point));
  if (const auto& player = objects.player()) bounds.include(cellAt(player->position));
  for (const TiledObjects::Rectangle& rectangle : objects.rectangles()) {
    bounds.include(cellAt(rectangle.least));
    bounds.include(lastCellOf(rectangle));
  }
  const Rect area = bounds.area();
  if (std::max(area.width, area.height) > limits::kMapSide) {
    map.fail(fmt::format("the map is {} x {}; the limit is {} cells a side", area.width,
                         area.height, limits::kMapSide));
  }
  return area;
}

Gid commonest(const std::map<Gid, int>& counts) {
  const auto most =
      std::max_element(counts.begin(), counts.end(),
                       [](const auto& a, const auto& b) { return a.second < b.second; });
  return most == counts.end() ? kNoTile : most->first;
}

}  // namespace

TiledGrid::TiledGrid(const Node& map, std::optional<Size> extent,
                     const ByRole<std::vector<PlacedLayer>>& layers, const TiledObjects& objects,
                     TiledLegend& legend)
    : location_(map["layers"].location()) {
  std::vector<ReadLayer> read;
  for (const LayerRole role : kRoles) {
    for (const PlacedLayer& layer : layers[indexOfRole(role)]) {
      const Cell shift = cellAt(layer.offset + Vec2{0.5, 0.5});
      for (TileChunk& chunk :
           read.emplace_back(ReadLayer{&layer, role, readTileLayer(layer.node)}).chunks) {
        chunk.area.x += shift.x;
        chunk.area.y += shift.y;
      }
    }
  }
  area_ = extent ? Rect{0, 0, extent->width, extent->height} : boundsOf(map, read, objects);
  stacks_ = Raster<TileStack>({area_.width, area_.height});
  for (const ReadLayer& layer : read) {
    const std::uint8_t number =
        blame(location_, [&] { return legend.layerWith(layer.source->properties); });
    forEachTile(layer.chunks, [&](Cell cell, Gid gid) {
      if (stacks_.size().contains(cell.x - area_.x, cell.y - area_.y)) {
        TileStack& stack = stacks_.at(cell.x - area_.x, cell.y - area_.y);
        stack.tiles[indexOfRole(layer.role)] = gid;
        stack.layers[indexOfRole(layer.role)] = number;
      } else if (layer.source->offset == Vec2{}) {
        layer.source->node.fail("the layer has tiles outside the map");
      }
    });
  }
}

/// If every cell has a wall: the tile that the player stands on, or else the commonest one but
/// for that of the border, if there is enough of it. kNoTile means that all tiles are floor.
std::optional<Gid> TiledGrid::floorAmongWalls(const TiledObjects& objects) const {
  std::map<Gid, int> all;
  std::map<Gid, int> onBorder;
  for (int y = 0; y < area_.height; ++y) {
    for (int x = 0; x < area_.width; ++x) {
      const Gid gid = stacks_.at(x, y).tiles.front() & ~kGidFlags;
      if (gid == kNoTile || all.size() >= limits::kTextures) return std::nullopt;
      ++all[gid];
      if (x == 0 || y == 0 || x == area_.width - 1 || y == area_.height - 1) ++onBorder[gid];
    }
  }
  const auto isWall = [](const TiledObjects::Rectangle& rectangle) { return rectangle.isWall; };
  const bool hasOtherWalls =
      std::any_of(objects.rectangles().begin(), objects.rectangles().end(), isWall);
  if (hasOtherWalls) return kNoTile;
  const Cell start =
      objects.player() ? cellAt(objects.player()->position - origin()) : Cell{-1, -1};
  const Gid border = commonest(onBorder);
  all.erase(border);
  const Gid floor = stacks_.size().contains(start.x, start.y)
                        ? stacks_.at(start.x, start.y).tiles.front() & ~kGidFlags
                        : commonest(all);
  const bool isConvincing = all[floor] >= std::max(2, (area_.width - 2) * (area_.height - 2) / 8);
  return isConvincing ? std::optional(floor) : std::nullopt;
}

/// Many maps have one layer for both floor and walls.
void TiledGrid::openFullLayer(const TiledObjects& objects, Draft& draft) {
  const std::optional<Gid> floor = floorAmongWalls(objects);
  if (!floor) return;
  draft.note(
      fmt::format("the walls' layer has a tile in every cell, so {} taken for floor",
                  *floor == kNoTile ? "all of them are" : fmt::format("tile {} is", *floor)));
  for (int y = 0; y < area_.height; ++y) {
    for (int x = 0; x < area_.width; ++x) {
      ByRole<Gid>& tiles = stacks_.at(x, y).tiles;
      if (*floor == kNoTile || (tiles.front() & ~kGidFlags) == *floor)
        tiles[indexOfRole(LayerRole::Floor)] = std::exchange(tiles.front(), kNoTile);
    }
  }
}

void TiledGrid::layRectangles(const TiledObjects& objects, TiledLegend& legend) {
  constexpr std::int64_t kMostCovered = std::int64_t{4} * limits::kMapSide * limits::kMapSide;
  std::int64_t covered = 0;
  for (const TiledObjects::Rectangle& rectangle : objects.rectangles()) {
    const Vec2 least = rectangle.least - origin();
    const Vec2 most = rectangle.most - origin();
    const Cell first = cellAt(least);
    const Cell last = cellAt({std::min(std::ceil(most.x), 1.0 * area_.width) - 1,
                              std::min(std::ceil(most.y), 1.0 * area_.height) - 1});
    for (int y = std::max(first.y, 0); y <= last.y; ++y) {
      for (int x = std::max(first.x, 0); x <= last.x; ++x) {
        if (++covered > kMostCovered)
          throw Error(fmt::format("the rectangles cover more than the limit of {} cells in all",
                                  withCommas(kMostCovered)));
        std::uint32_t& cover = stacks_.at(x, y).cover;
        cover = legend.covers().covered(cover, rectangle,
                                        {std::max(least.x - x, 0.0), std::max(least.y - y, 0.0),
                                         std::min(most.x - x, 1.0), std::min(most.y - y, 1.0)});
      }
    }
  }
}

void TiledGrid::describe(const TiledObjects& objects, TiledLegend& legend, Draft& draft) {
  openFullLayer(objects, draft);
  blame(location_, [&] { layRectangles(objects, legend); });
  for (int y = 0; y < area_.height; ++y) {
    std::string& row = draft.rows.emplace_back();
    int x = 0;
    try {
      for (; x < area_.width; ++x) {
        const TiledLegend::Kind& kind = legend.kindOf(stacks_.at(x, y));
        row += kind.symbol;
        isOpen_.push_back(kind.isOpen);
      }
    } catch (const Error& error) {
      throw Error({location_.file, fmt::format("cell {}", toString({x + area_.x, y + area_.y}))},
                  error.what());
    }
  }
}

bool TiledGrid::isOpen(Vec2 point) const {
  const Cell cell = cellAt(point);
  return stacks_.size().contains(cell.x, cell.y) &&
         isOpen_[static_cast<std::size_t>(cell.y) * area_.width + cell.x];
}

const TileStack& TiledGrid::stackAt(Vec2 point) const {
  return stacks_.at(cellAt(point).x, cellAt(point).y);
}

std::optional<TiledObjects::Player> TiledGrid::findStart() const {
  std::optional<TiledObjects::Player> start;
  std::pair<bool, double> best;
  for (int y = 0; y < area_.height; ++y) {
    for (int x = 0; x < area_.width; ++x) {
      const Vec2 centre{x + 0.5, y + 0.5};
      const std::pair rank{stacks_.at(x, y).tiles[indexOfRole(LayerRole::Floor)] == kNoTile,
                           length(centre - Vec2{area_.width / 2.0, area_.height / 2.0})};
      if (!isOpen(centre) || (start && rank >= best)) continue;
      start = {centre};
      best = rank;
    }
  }
  if (!start) return start;
  const auto isOpenCell = [this](Cell cell) { return isOpen(centreOf(cell)); };
  start->heading = headingOfLongestView(cellAt(start->position), isOpenCell);
  return start;
}

}  // namespace gridcast::internal
