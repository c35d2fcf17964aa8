#pragma once

#include "testing/suite/cases.hpp"
#include "testing/suite/layout.hpp"

// Command lines for the user to run next. Each keeps all options that decide pixels and goldens.
namespace gridcast::internal {

/// Commands for single cases of a run. They write their results to another folder than the run's,
/// which may still be under review.
class CaseCommands {
 public:
  explicit CaseCommands(SuiteOptions options);

  [[nodiscard]] std::string toReproduce(const CaseName& caseName) const;

  /// Makes gridcast's picture the golden.
  [[nodiscard]] std::string toUpdate(const CaseName& caseName) const;

 private:
  SuiteOptions options_;
};

/// Throws an Error that gives the commands which prune the part's goldens, and the whole suite's.
[[noreturn]] void refusePruningForPart(const SuiteOptions& options, const Layout& layout,
                                       std::span<const Case> selected);

}  // namespace gridcast::internal
