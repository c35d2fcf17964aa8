#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "world/world.hpp"

namespace gridcast::internal {

/// The changed pixels of one surface. All floor counts as one surface, as does all ceiling.
struct Change {
  std::optional<SurfaceKind> kind;  ///< None for the minimap.
  std::optional<Cell> cell;
  std::optional<Face> face;
  std::optional<int> sprite;
  std::int64_t pixels = 0;
  std::int64_t moved = 0;  ///< Those that a shift by one pixel accounts for.

  [[nodiscard]] std::string_view kindName() const { return kind ? nameOf(*kind) : "minimap"; }

  /// "wall (4, 2), west face".
  [[nodiscard]] std::string surfaceName() const;
};

enum class ChangeNature { Edges, Mixed, Color };
constexpr Names<3> namesOf(ChangeNature /*tag*/) { return {"edges", "mixed", "colour"}; }

struct Explanation {
  std::vector<Change> changes;  ///< Largest first.
  ChangeNature nature = ChangeNature::Color;
  std::vector<std::string> findings;  ///< Sentences that point towards a cause.
  std::set<Cell> cells;               ///< All that changed pixels lie in, floors included.

  /// The largest few changes on one line.
  [[nodiscard]] std::string changeList() const;
};

}  // namespace gridcast::internal
