#pragma once

#include <functional>
#include <span>

#include "base/system/threads.hpp"
#include "testing/results/result.hpp"

namespace gridcast::internal {

using CaseWork = std::function<void(int index, int worker, CaseResult& result)>;
using CaseReport = std::function<void(CaseResult&)>;

/// Fills in each result in parallel. Whatever goes wrong in `work` is that case's error alone.
/// `report` gets the results in their order, one at a time.
void runCases(std::span<CaseResult> results, const Threads& threads, const CaseWork& work,
              const CaseReport& report);

}  // namespace gridcast::internal
