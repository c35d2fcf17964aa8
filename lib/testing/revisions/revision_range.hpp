#pragma once

#include <optional>

#include "testing/revisions/git.hpp"

namespace gridcast::internal {

struct Revision {
  std::string name;  ///< For messages.
  std::string commit;
};

struct RevisionRange {
  Revision before;
  std::optional<Revision> after;  ///< None for the working tree.
};

/// Reads "A", "A..B" or "A...B" as `git diff` does. If the clone lacks a commit, the Error says how
/// to fetch it.
RevisionRange findRevisions(const Git& git, const std::string& text);

}  // namespace gridcast::internal
