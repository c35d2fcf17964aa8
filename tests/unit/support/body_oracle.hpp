#pragma once

#include <vector>

#include "base/core/hash.hpp"
#include "engine/bodies/body.hpp"
#include "scenes/scene/scene.hpp"

namespace gridcast::internal::testing {

enum class Terrain {
  Flat,    ///< Walls, doors, pushed walls, sprites, and solids that reach the ceiling.
  Stairs,  ///< Also steps, stairs, kerbs, bridges and beams.
  Pits,    ///< Also pits, ledges, and windows that are too low to stand in.
};

/// A small world from a seed, and a shot that has moved its doors, walls and sprites. All that runs
/// along the grid lies on quarters of a cell.
struct RandomWorld {
  RandomWorld(std::uint64_t seed, Terrain terrain);

  int below(int count) { return random.below(count); }
  double between(double least, double most) {
    return interpolate(least, most, below(1 << 20) * 0x1p-20);
  }

  /// Within the border. Every third one lies on quarters of a cell, as edges and panels do.
  Vec2 point();

  RandomSequence random;
  Scene scene;
  Shot shot;
};

/// Everything solid in a shot as one list, which each question goes through whole.
class BodyOracle {
 public:
  struct Thing {
    std::vector<Vec2> corners;  ///< Clockwise. Two make a panel, and one a disc.
    double radius = 0;
    double base = -kInfinity;
    double top = kInfinity;
    Contact contact;

    [[nodiscard]] double distanceTo(Vec2 point) const;
  };

  BodyOracle(const World& world, const Shot& shot);

  [[nodiscard]] const std::vector<Thing>& things() const { return things_; }

  /// To the nearest thing between the knee and the eye of a body on `ground`, or to one that has
  /// this label and id.
  [[nodiscard]] double clearance(Vec2 point, double ground,
                                 std::optional<Contact> only = std::nullopt) const;

  /// Whether two points of flat terrain are in one part of the map, as its straight things cut it.
  [[nodiscard]] bool connects(Vec2 from, Vec2 to) const;

 private:
  void addCell(Cell cell, const Shot& shot);
  void labelParts();

  const World& world_;
  std::vector<Thing> things_;
  Raster<int> parts_;  ///< For each quarter of a cell each way.
};

}  // namespace gridcast::internal::testing
