#pragma once

#include <functional>
#include "fit/jury.hpp"
#include "fit/report.hpp"

namespace gridcast::internal::fit {

/// One fault of a guess, in words.
struct Charge {
  NamedFault fault;
  std::function<void(Faults&)> withdraw;
};

/// Where a fault is on some faces, there is a charge for each.
std::vector<Charge> chargesIn(const Faults& faults);

NamedFault nameBlankEdges(const std::vector<BlankEdge>& edges);

/// "north", "north and west".
std::string listOf(const std::vector<Face>& faces);

}  // namespace gridcast::internal::fit
