#pragma once

#include <map>
#include <span>
#include <vector>

#include "engine/world/world.hpp"

namespace gridcast::internal {

/// The sprites that are in a walker's way, by each cell that they touch.
class SolidSprites {
 public:
  explicit SolidSprites(const World& world);

  [[nodiscard]] std::span<const Sprite* const> in(Cell cell) const;

 private:
  std::map<Cell, std::vector<const Sprite*>> byCell_;
};

}  // namespace gridcast::internal
