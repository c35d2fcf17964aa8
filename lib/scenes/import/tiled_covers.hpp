#pragma once

#include <array>
#include <map>
#include <vector>

#include "scenes/import/tiled_objects.hpp"

namespace gridcast::internal {

/// What the rectangles on one cell come to.
struct Cover {
  /// A wall in a part of the cell.
  struct Part {
    std::array<double, 4> box;
    Properties properties;
  };
  bool isWall = false;
  std::vector<Part> parts;
  Properties properties;
};

/// Numbers the different covers of a map. 0 is that of a cell with no rectangle.
class TiledCovers {
 public:
  explicit TiledCovers(Draft& draft) : draft_(draft) {}

  /// The cover `under`, with a rectangle laid on it. `box` is its part of the cell: x0, y0, x1, y1.
  std::uint32_t covered(std::uint32_t under, const TiledObjects::Rectangle& rectangle,
                        std::array<double, 4> box);

  const Cover& operator[](std::uint32_t number) const { return covers_[number]; }

 private:
  Draft& draft_;
  std::vector<Cover> covers_{1};
  std::map<std::tuple<std::uint32_t, const TiledObjects::Rectangle*, std::array<double, 4>>,
           std::uint32_t>
      coverIds_;
};

[[noreturn]] void refuseManyCellKinds();

}  // namespace gridcast::internal
