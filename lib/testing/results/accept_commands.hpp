#pragma once

#include "testing/results/groups.hpp"
#include "testing/results/seen.hpp"

namespace gridcast::internal {

/// The `accept` commands for the results in a folder. Each takes only the pictures that it was made
/// for, and is empty if there is nothing that it could accept.
class AcceptCommands {
 public:
  /// `golden` is as in a RunResult.
  AcceptCommands(fs::path golden, const fs::path& folder);

  [[nodiscard]] std::string forCase(const CaseResult& testCase) const;

  [[nodiscard]] std::string forGroup(const Group& group) const;

  /// Deletes the orphans that may be deleted.
  [[nodiscard]] std::string forRemovals(const RunResult& result) const;

 private:
  [[nodiscard]] std::string commandWith(std::vector<std::string> choice, const Seen& seen) const;

  fs::path golden_;
  std::vector<std::string> start_{"gridcast", "accept"};
};

}  // namespace gridcast::internal
