#pragma once

#include "testing/review/accept.hpp"

namespace gridcast::internal::cli {

/// The files that changed, the groups that are still open in `results`, and what stayed red.
void printAccepted(const Accepted& accepted, const fs::path& results);

}  // namespace gridcast::internal::cli
