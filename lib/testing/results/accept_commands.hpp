#pragma once

#include "testing/results/groups.hpp"
#include "testing/results/seen.hpp"

namespace gridcast::internal {

/// The `accept` commands for the results in a folder. Each takes only the pictures that it was made
/// for, and is empty if there is nothing that it could accept.
class AcceptCommands {
 public:
  AcceptCommands(const RunResult& result, const fs::path& folder);

  [[nodiscard]] std::string forGroup(const Group& group) const;

  /// Deletes the orphans that may be deleted.
  [[nodiscard]] std::string forRemovals() const;

 private:
  [[nodiscard]] std::string commandWith(std::vector<std::string> choice, const Seen& seen) const;

  const RunResult& result_;
  std::vector<std::string> start_{"gridcast", "accept"};
};

}  // namespace gridcast::internal
