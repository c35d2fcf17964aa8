#pragma once

#include <map>
#include <tuple>

#include "engine/render/planes.hpp"
#include "testing/explain/explain.hpp"

namespace gridcast::internal {

/// Counts the changed pixels of each surface.
class Tally {
 public:
  Tally(const Subject& subject, const Surfaces& surfaces, Rect inset)
      : subject_(subject), world_(subject.scene().world), surfaces_(surfaces), inset_(inset) {}

  void addRow(int y, const std::uint8_t* changed, const std::uint8_t* moved);
  void finish(Diagnosis& diagnosis);

 private:
  Change& changeOf(std::optional<SurfaceKind> kind, int id, Face face);

  const Subject& subject_;
  const World& world_;
  const Surfaces& surfaces_;
  Rect inset_;
  std::map<std::tuple<std::optional<SurfaceKind>, std::optional<Cell>, std::optional<Face>,
                      std::optional<int>>,
           Change>
      changes_;
  std::set<Cell> cells_;
};

}  // namespace gridcast::internal
