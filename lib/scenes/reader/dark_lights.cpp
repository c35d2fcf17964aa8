#include "scenes/reader/dark_lights.hpp"

#include <fmt/format.h>

#include <array>
#include <map>
#include <set>
#include <utility>

#include "engine/geometry/geometry.hpp"

namespace gridcast::internal {
namespace {

Location locationOfLight(const Node& scene, std::size_t index) {
  const std::size_t listed = scene["lights"] ? scene["lights"].length("") : 0;
  return (index < listed ? scene["lights"].at(index) : scene["legend"]).location();
}

std::string describeBuried(const World& world, Vec3 position) {
  return fmt::format(
      "the light at ({:.12g}, {:.12g}) and z = {:.12g} is inside something solid in cell {}, and "
      "lights nothing from there",
      position.map.x, position.map.y, position.z, toString(world.cellAt(position.map)));
}

bool isSamePlace(Vec3 a, Vec3 b) { return a.map == b.map && a.z == b.z; }

/// Follows lights and pushed walls from frame to frame. It tries only the lights that have changed,
/// or that are near a wall that has, and only against the walls near them.
class LightWatch {
 public:
  explicit LightWatch(const World& world) : world_(world) {
    for (int index = 0; index < std::ssize(world.illumination.lights); ++index) noteCellsOf(index);
  }

  /// Takes the next frame, and returns a light that has just gone dark.
  std::optional<int> advance(const Shot& shot) {
    std::set<int> suspects;
    for (const auto& [index, state] : shot.lights) {
      const LightState before = stateOf(index);
      if (!state.position || !before.position ||
          (isSamePlace(*state.position, *before.position) && state.intensity == before.intensity))
        continue;
      now_.lights[index] = state;
      noteCellsOf(index);
      suspects.insert(index);
    }
    for (const auto& [wall, slide] : shot.pushes) {
      if (std::exchange(now_.pushes[wall], slide) == slide) continue;
      wallsIn_[wall].insert(wall);
      const Vec2 middle = world_.middleOf(wall) + slide * world_.cellSize;
      for (const Cell cell : cellsRound(middle, 0.5 - kMargin / 4)) {
        wallsIn_[cell].insert(wall);
        suspects.insert(lightsIn_[cell].begin(), lightsIn_[cell].end());
      }
    }
    for (const int index : suspects) {
      if (isBuried(index)) return index;
    }
    return std::nullopt;
  }

  [[nodiscard]] Vec3 positionOf(int index) const { return stateOf(index).position.value(); }

 private:
  /// In cells. A light is not moved further than this to get it off a surface.
  static constexpr double kMargin = 2e-3;

  /// The cells at the corners of a square that reaches so many cells from its middle.
  [[nodiscard]] std::array<Cell, 4> cellsRound(Vec2 middle, double reach) const {
    const auto at = [&](Vec2 corner) {
      return world_.cellAt(middle + corner * world_.cellSize * reach);
    };
    return {at({-1, -1}), at({1, -1}), at({1, 1}), at({-1, 1})};
  }

  [[nodiscard]] LightState stateOf(int index) const {
    return now_.stateOf(index, world_.illumination.lights[index]);
  }

  void noteCellsOf(int index) {
    if (!stateOf(index).position) return;
    for (const Cell cell : cellsRound(positionOf(index).map, kMargin))
      lightsIn_[cell].insert(index);
  }

  /// One that is off does not count, nor one that is dark where the scene put it.
  [[nodiscard]] bool isBuried(int index) {
    const Vec3 position = positionOf(index);
    Shot near;
    for (const Cell cell : cellsRound(position.map, kMargin)) {
      for (const Cell wall : wallsIn_[cell]) near.pushes[wall] = now_.pushes[wall];
    }
    if (stateOf(index).intensity == 0 || Geometry(world_, near).lightPlaceFor(position))
      return false;
    return !isSamePlace(position, world_.illumination.lights[index].state.position.value()) ||
           Geometry(world_).lightPlaceFor(position).has_value();
  }

  const World& world_;
  Shot now_;
  // By each cell that they have been in so far.
  std::map<Cell, std::set<int>> lightsIn_;
  std::map<Cell, std::set<Cell>> wallsIn_;
};

}  // namespace

void warnOfDarkLights(const Node& scene, const World& world, Warnings& warnings) {
  if (world.illumination.sun && !world.hasSky())
    warnings.push_back(messageAt(scene["sun"].location(),
                                 R"(the sun lights nothing, since the scene has no "sky")"));
  const std::vector<Light>& lights = world.illumination.lights;
  for (std::size_t i = 0; i < lights.size(); ++i) {
    const auto& position = lights[i].state.position;
    if (!position || Geometry(world).lightPlaceFor(*position)) continue;
    warnings.push_back(messageAt(locationOfLight(scene, i), describeBuried(world, *position)));
    return;
  }
}

void warnOfBuriedLights(const Node& scene, const World& world, const CameraPath& path,
                        Warnings& warnings) {
  if (world.illumination.lights.empty()) return;
  // The last shot names all that the path ever changes.
  if (const Shot last = path.shotOf(path.size() - 1); last.pushes.empty() && last.lights.empty())
    return;
  LightWatch watch(world);
  for (int index = 0; index < path.size(); ++index) {
    const std::optional<int> light =
        watch.advance(index == 0 ? path.shotOf(0) : path.changesBetween(index - 1, index));
    if (!light) continue;
    warnings.push_back(messageAt(
        locationOfLight(scene, *light),
        fmt::format("at frame {} (time {:g} s) {}", path.numberOf(index), path.timeOf(index),
                    describeBuried(world, watch.positionOf(*light)))));
    return;
  }
}

}  // namespace gridcast::internal
