#pragma once

#include "engine/world/shot.hpp"

namespace gridcast::internal {

/// Up to so many doors, sprites, walls and lights are cheap to go through in every frame. The
/// manual promises that a manifest lists so many in every line.
constexpr std::size_t kFewThings = 16;

inline std::size_t countThings(const Shot& shot) {
  return shot.doors.size() + shot.sprites.size() + shot.pushes.size() + shot.lights.size();
}

/// Gives `shot` the camera of `next`, and each thing that `next` lists. Returns `next` with only
/// the things that were not in `shot` as they are now.
Shot advanceTo(Shot& shot, Shot next);

/// Sets the `z` of each sprite that follows the floor.
void standSprites(const World& world, Shot& shot);

}  // namespace gridcast::internal
