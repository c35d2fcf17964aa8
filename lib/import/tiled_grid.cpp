#include "import/tiled_grid.hpp"

#include <fmt/format.h>
#include <utf8/checked.h>

#include <algorithm>
#include <cmath>

#include "core/trig.hpp"

namespace gridcast::internal {
namespace {

using LayerChunks = std::array<std::vector<Chunk>, 3>;

template <class Visit>
void forEachTile(const LayerChunks& layers, Visit visit) {
  for (std::size_t role = 0; role < layers.size(); ++role) {
    for (const auto& [area, gids] : layers[role]) {
      for (int i = 0; i < static_cast<int>(gids.size()); ++i) {
        if ((gids[i] & ~kGidFlags) != 0)
          visit(static_cast<LayerRole>(role),
                Cell{area.x + i % area.width, area.y + i / area.width}, gids[i]);
      }
    }
  }
}

/// The least rectangle round the tiles, the player and the route of an infinite map.
Rect boundsOf(const Node& map, const LayerChunks& layers, const TiledObjects& objects) {
  Cell first{INT32_MAX, INT32_MAX};
  Cell last{INT32_MIN, INT32_MIN};
  const auto include = [&](Cell cell) {
    first = {std::min(first.x, cell.x), std::min(first.y, cell.y)};
    last = {std::max(last.x, cell.x), std::max(last.y, cell.y)};
  };
  forEachTile(layers, [&](LayerRole /*role*/, Cell cell, Gid /*gid*/) { include(cell); });
  std::vector<Vec2> points = objects.route();
  if (objects.player()) points.push_back(objects.player()->position);
  constexpr double kFarthest = 1 << 29;
  const auto index = [=](double at) {
    return static_cast<int>(std::clamp(std::floor(at), -kFarthest, kFarthest));
  };
  for (const Vec2 point : points) include({index(point.x), index(point.y)});
  if (first.x > last.x) return {0, 0, 1, 1};
  const Rect area{first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
  if (std::max(area.width, area.height) > limits::kMapSide) {
    map.fail(fmt::format("the map is {} x {}; the limit is {} cells a side", area.width,
                         area.height, limits::kMapSide));
  }
  return area;
}

/// Hands out map symbols: bold ones for walls and light ones for floors, for as long as they last.
class SymbolPool {
 public:
  std::string next(bool isWall) {
    std::string_view& pool = isWall ? walls_ : floors_;
    std::string symbol(pool.substr(0, 1));
    pool.remove_prefix(symbol.size());
    if (!symbol.empty()) return symbol;
    utf8::append(spare_++, std::back_inserter(symbol));
    // From the Latin letters on to Cyrillic, and then to the large blocks of Chinese ones.
    constexpr std::array<std::pair<std::uint32_t, std::uint32_t>, 3> kJumps{
        {{0x250, 0x400}, {0x480, 0x4e00}, {0xa000, 0x20000}}};
    for (const auto& [blockEnd, nextBlock] : kJumps) {
      if (spare_ == blockEnd) spare_ = nextBlock;
    }
    return symbol;
  }

 private:
  std::string_view walls_ = "#ABCDEFGHIJKLMNOPQRSTUVWYZ123456789@%&$";
  std::string_view floors_ = ",:;_-~+=abcdefghijklmnopqrstuvwyz";
  std::uint32_t spare_ = 0xc0;
};

}  // namespace

TiledGrid::TiledGrid(const Node& map, const Layers& layers, const TiledObjects& objects)
    : location_(map["layers"].location()) {
  const bool isInfinite = readFlag(map["infinite"], false);
  if (!isInfinite)
    area_ = {0, 0, map["width"].integer(1, limits::kMapSide),
             map["height"].integer(1, limits::kMapSide)};
  LayerChunks chunks;
  for (std::size_t role = 0; role < layers.size(); ++role) {
    if (layers[role]) chunks[role] = readTileLayer(*layers[role]);
  }
  if (isInfinite) area_ = boundsOf(map, chunks, objects);

  stacks_ = Raster<Stack>({area_.width, area_.height});
  forEachTile(chunks, [&](LayerRole role, Cell cell, Gid gid) {
    if (!stacks_.size().contains(cell.x - area_.x, cell.y - area_.y))
      layers[static_cast<std::size_t>(role)]->fail("the layer has tiles outside the map");
    Stack& stack = stacks_.at(cell.x - area_.x, cell.y - area_.y);
    if (role == LayerRole::Walls) stack.wall = gid;
    if (stack.isWall()) return;  // Walls come first, and hide their floor and ceiling.
    if (role == LayerRole::Floor) stack.floor = gid;
    if (role == LayerRole::Ceiling) stack.ceiling = gid;
  });
}

bool TiledGrid::isOpen(Vec2 point) const {
  return point.x >= 0 && point.y >= 0 && point.x < area_.width && point.y < area_.height &&
         !stacks_.at(static_cast<int>(point.x), static_cast<int>(point.y)).isWall();
}

std::optional<TiledObjects::Player> TiledGrid::findStart() const {
  std::optional<TiledObjects::Player> start;
  std::pair<bool, double> best;
  for (int y = 0; y < area_.height; ++y) {
    for (int x = 0; x < area_.width; ++x) {
      const Vec2 centre{x + 0.5, y + 0.5};
      const std::pair rank{stacks_.at(x, y).floor == kNoTile,
                           length(centre - Vec2{area_.width / 2.0, area_.height / 2.0})};
      if (!isOpen(centre) || (start && rank >= best)) continue;
      start = {centre};
      best = rank;
    }
  }
  if (!start) return start;
  int longest = 0;
  for (const double heading : {0, 90, 180, 270}) {
    int free = 0;
    while (isOpen(start->position + unitVector(heading) * free)) ++free;
    if (free > longest) start->heading = heading;
    longest = std::max(longest, free);
  }
  return start;
}

void TiledGrid::describe(Tilesets& tilesets, Draft& draft) const {
  SymbolPool pool;
  std::map<Stack, std::string> symbols{{{}, "."}};
  const auto entryFor = [&](const Stack& stack) {
    if (stack.isWall()) return Json(tilesets.textureOf(stack.wall));
    Json entry = Json::object();
    if (stack.floor != kNoTile) entry.add("floor", tilesets.textureOf(stack.floor));
    if (stack.ceiling != kNoTile) entry.add("ceiling", tilesets.textureOf(stack.ceiling));
    return entry;
  };
  for (int y = 0; y < area_.height; ++y) {
    std::string& row = draft.rows.emplace_back();
    for (int x = 0; x < area_.width; ++x) {
      const Stack& stack = stacks_.at(x, y);
      const auto [symbol, isNew] = symbols.try_emplace(stack);
      if (isNew) {
        const Location where{location_.file,
                             fmt::format("cell {}", toString({x + area_.x, y + area_.y}))};
        if (symbols.size() >= limits::kTextures)
          throw Error(where, fmt::format("there are more kinds of cell than the limit of {}",
                                         limits::kTextures));
        symbol->second = pool.next(stack.isWall());
        draft.legend.emplace_back(symbol->second, blame(where, [&] { return entryFor(stack); }));
      }
      row += symbol->second;
    }
  }
}

}  // namespace gridcast::internal
