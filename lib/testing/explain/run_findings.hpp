#pragma once

#include "testing/results/result.hpp"

namespace gridcast::internal {

/// Adds the findings that take many cases to see: the same small region changed in each. It reads
/// only what results store, and first takes back what an earlier call added. So the joined parts of
/// a run get what the whole would have got, in any order.
void addRunFindings(RunResult& run);

}  // namespace gridcast::internal
