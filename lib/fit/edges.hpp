#pragma once

#include <optional>
#include <vector>
#include "fit/observation.hpp"

namespace gridcast::internal::fit {

/// Lines along one edge of the screenshot that the program's loops do not reach.
struct BlankEdge {
  Face side;
  Rect area;

  /// That of all its pixels. With none, walls are painted there, and the floor or ceiling is not.
  std::optional<Color> color;
  std::vector<Cell> pixels;
};

/// Those that the guess does not draw.
std::vector<BlankEdge> findBlankEdges(const Observation& observed, const Guess& guess,
                                      int tolerance);

}  // namespace gridcast::internal::fit
