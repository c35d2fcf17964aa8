#pragma once

#include "testing/explain/discrepancy.hpp"
#include "testing/results/explanation.hpp"

namespace gridcast::internal {

/// Finds what changed since a golden's recipe, and keeps what rendering confirms. Nothing if the
/// text is no recipe that we can read. The discrepancy must have a subject.
std::optional<std::vector<Cause>> findCauses(const Discrepancy& discrepancy,
                                             std::string_view recipe);

}  // namespace gridcast::internal
