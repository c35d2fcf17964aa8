#pragma once

#include <mutex>

#include "testing/run/check.hpp"
#include "testing/suite/layout.hpp"
#include "testing/suite/listed_cases.hpp"

namespace gridcast::internal {

/// The goldens of a run: reading and updating them, and finding those that no case has.
class GoldenFolder {
 public:
  GoldenFolder(const Layout& layout, ListedCases& listed, const Ownership& ownership, Simd simd)
      : layout_(layout), listed_(listed), ownership_(ownership), simd_(simd) {}

  /// Gives the pair its golden, if there is one. Any thread may call this and the next two.
  void read(const Case& testCase, Pair& pair) const;

  /// Makes the actual picture the golden unless it is that already, and lists the suite.
  void update(const Case& testCase, Pair& pair, CaseResult& result);

  /// Why the golden may not be replaced; empty if it may.
  [[nodiscard]] std::string refusalFor(const Case& testCase) const;

  /// How many links lead from the golden's name to its file.
  [[nodiscard]] int linksTo(const Case& testCase) const;

  /// The pictures in the run's part of the folder that no listed suite has a case for. It passes
  /// over the folder `results`.
  [[nodiscard]] std::vector<fs::path> strayPictures(std::span<const Case> all,
                                                    const fs::path& results) const;

  /// Sorts those into the orphans, of which the marked ones can be removed, and the spared.
  void noteOrphans(std::span<const fs::path> strays, RunResult& result) const;

  /// Deletes the marked orphans, and moves the others among the spared.
  void prune(RunResult& result) const;

  /// The list of suites, if `update` has written it.
  [[nodiscard]] const std::optional<fs::path>& writtenList() const { return writtenList_; }

 private:
  [[nodiscard]] std::optional<Mark> markOfOrphan(const fs::path& name) const;

  const Layout& layout_;
  ListedCases& listed_;
  const Ownership& ownership_;
  Simd simd_;
  std::mutex listing_;
  bool isListed_ = layout_.basis == Layout::Basis::Listed;
  std::optional<fs::path> writtenList_;
};

}  // namespace gridcast::internal
