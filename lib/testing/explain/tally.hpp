#pragma once

#include <unordered_map>

#include "testing/explain/explain.hpp"
#include "testing/explain/surface_runs.hpp"

namespace gridcast::internal {

/// Counts the changed pixels of each surface.
class Tally {
 public:
  Tally(const Subject& subject, const SurfaceRuns& surfaces, Rect inset)
      : subject_(subject), surfaces_(surfaces), inset_(inset) {}

  void addRow(int y, const std::uint8_t* changed, const std::uint8_t* moved);
  void finish(Diagnosis& diagnosis) const;

 private:
  struct Counts {
    std::int64_t pixels = 0;
    std::int64_t moved = 0;
  };
  struct SurfaceHash {
    std::size_t operator()(Surface surface) const {
      return static_cast<std::size_t>(surface.id) << 6 |
             static_cast<std::size_t>(surface.kind) << 3 | indexOf(surface.face);
    }
  };

  [[nodiscard]] std::optional<Cell> cellOf(Surface surface) const;

  const Subject& subject_;
  const SurfaceRuns& surfaces_;
  Rect inset_;
  std::unordered_map<Surface, Counts, SurfaceHash> bySurface_;
  Counts minimap_;
};

}  // namespace gridcast::internal
