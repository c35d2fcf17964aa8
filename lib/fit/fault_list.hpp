#pragma once

#include <functional>
#include "fit/edges.hpp"
#include "fit/result.hpp"

namespace gridcast::internal::fit {

/// One fault of a guess, in words.
struct FaultEntry {
  NamedFault fault;
  std::function<void(Faults&)> remove;
};

/// Where a fault is on some faces, there is an entry for each.
std::vector<FaultEntry> listFaults(const Faults& faults);

NamedFault nameBlankEdges(const std::vector<BlankEdge>& edges);

NamedFault nameSeam(Color color);

/// "north", "north and west".
std::string listOf(const std::vector<Face>& faces);

}  // namespace gridcast::internal::fit
