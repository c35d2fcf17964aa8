#include "engine/world/solid_sprites.hpp"

#include "engine/world/world.hpp"

namespace gridcast::internal {

SolidSprites::SolidSprites(const World& world) {
  for (int index = 0; index < std::ssize(world.sprites); ++index) {
    const Sprite& sprite = world.sprites[index];
    if (!sprite.isSolid) continue;
    if (sprite.width / 2 < world.shorterCellSide()) {
      narrow_.emplace_back(world.cellAt(sprite.placement.position), index);
    } else {
      wide_.push_back(index);
    }
  }
  std::sort(narrow_.begin(), narrow_.end());
}

}  // namespace gridcast::internal
