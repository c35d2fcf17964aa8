#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "base/simd/target.hpp"
#include "engine/render/planes.hpp"
#include "engine/render/probe.hpp"
#include "imaging/image/image.hpp"
#include "scenes/scene/scene.hpp"

namespace gridcast::internal::testing {

constexpr Color kRed{255, 0, 0};
constexpr Color kBlue{0, 0, 255};

Scene parseScene(const std::string& json);

/// The `map` member of an empty room with a solid border.
std::string room(int width, int height);

/// A 5 x 5 room seen from (2.5, 2.5) at FOV 90 and 64 x 64, with `members` merged onto it.
Scene sceneWith(const std::string& members);

struct View {
  Image image;
  Surfaces surfaces;
  std::vector<ProbedColumn> columns;

  [[nodiscard]] const ProbeHit& hit(int column) const { return columns.at(column).walls.at(0); }

  /// The first and last row of a column that show this kind of surface, or {-1, -1}.
  [[nodiscard]] std::pair<int, int> rowsOf(SurfaceKind kind, int column) const;
};

View look(const Scene& scene, std::optional<int> frame = {}, Simd simd = bestSimd());
inline View look(const std::string& members) { return look(sceneWith(members)); }

}  // namespace gridcast::internal::testing

namespace gridcast::internal {

// For GoogleTest's messages.
void PrintTo(Color color, std::ostream* out);  // NOLINT(readability-identifier-naming)
void PrintTo(Cell cell, std::ostream* out);    // NOLINT(readability-identifier-naming)

}  // namespace gridcast::internal
