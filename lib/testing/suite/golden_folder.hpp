#pragma once

#include <mutex>

#include "ownership/ownership.hpp"
#include "testing/results/result.hpp"
#include "testing/suite/layout.hpp"
#include "testing/suite/listed_cases.hpp"

namespace gridcast::internal {

/// The golden folder of a suite: its list, and the goldens that no case needs. Under a back end,
/// only that one's goldens can be orphans.
class GoldenFolder {
 public:
  GoldenFolder(const Layout& layout, Backend backend, ListedCases& listed,
               const Ownership& ownership)
      : layout_(layout), backend_(std::move(backend)), listed_(listed), ownership_(ownership) {}

  /// Adds the suite to the list, unless it is there. Any thread may call it.
  void listSuite();

  /// How many links lead from the golden's name to its file.
  [[nodiscard]] int linksTo(const Case& testCase) const;

  /// The pictures in the run's part of the folder that no listed suite has a case for. It passes
  /// over the folder `results`.
  [[nodiscard]] std::vector<fs::path> strayPictures(std::span<const Case> all,
                                                    const fs::path& results) const;

  /// Sorts those into the orphans, of which the marked ones can be removed, and the spared.
  void noteOrphans(std::span<const fs::path> strays, RunResult& result) const;

  /// Deletes the marked orphans and the redundant goldens, and moves other orphans among the
  /// spared.
  void prune(RunResult& result) const;

  /// The list of suites, if `listSuite` has written it.
  [[nodiscard]] const std::optional<fs::path>& writtenList() const { return writtenList_; }

 private:
  [[nodiscard]] std::set<std::optional<FileIdentity>> targetsOfLinks() const;
  [[nodiscard]] CaseName caseOf(const fs::path& golden) const;
  [[nodiscard]] std::optional<Mark> markOfOrphan(const fs::path& name) const;

  const Layout& layout_;
  Backend backend_;
  ListedCases& listed_;
  const Ownership& ownership_;
  std::mutex listing_;
  bool isListed_ = layout_.basis == Layout::Basis::Listed;
  std::optional<fs::path> writtenList_;
};

}  // namespace gridcast::internal
