#include "engine/geometry/solid_sprites.hpp"

#include <algorithm>

namespace gridcast::internal {

SolidSprites::SolidSprites(const World& world) {
  for (const Sprite& sprite : world.sprites) {
    if (!sprite.isSolid) continue;
    const Vec2 half{sprite.width / 2, sprite.width / 2};
    const Cell first = world.cellAt(sprite.placement.position - half);
    const Cell last = world.cellAt(sprite.placement.position + half);
    for (int y = std::max(first.y, 0); y <= std::min(last.y, world.map.height() - 1); ++y) {
      for (int x = std::max(first.x, 0); x <= std::min(last.x, world.map.width() - 1); ++x)
        byCell_[{x, y}].push_back(&sprite);
    }
  }
}

std::span<const Sprite* const> SolidSprites::in(Cell cell) const {
  const auto found = byCell_.find(cell);
  return found == byCell_.end() ? std::span<const Sprite* const>() : found->second;
}

}  // namespace gridcast::internal
