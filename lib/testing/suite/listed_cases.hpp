#pragma once

#include <map>

#include "testing/suite/cases.hpp"

namespace gridcast::internal {

/// Tells which listed suites have a case for a golden. The lists of all golden folders above the
/// file count. It reads only the scenes whose names could give that case.
class ListedCases {
 public:
  /// `suite` is that of the run, if there is one.
  explicit ListedCases(const fs::path& goldens, fs::path suite = {});

  /// A case of another suite whose golden is that of `testCase`, in any letter case; or null.
  const Case* twinOf(const Case& testCase);

  /// Whether some suite has a case for the golden of that name, or is too broken to tell.
  bool mayHave(const CaseName& caseName);

  /// Absolute. A missing suite may have any case.
  [[nodiscard]] std::vector<fs::path> suites() const;

 private:
  struct Listing {
    fs::path suite;
    fs::path goldens;
    bool isOfRun = false;
  };
  const std::vector<Listing>& listingsAbove(const fs::path& folder);
  const std::multimap<CaseName, Case>& casesOfScene(const fs::path& suite, const fs::path& way);
  std::vector<const Case*> casesNamed(const fs::path& suite, const fs::path& name);

  fs::path suite_;
  std::vector<fs::path> spellings_;  ///< Of the golden folder, with and without its links.
  std::map<fs::path, std::vector<Listing>> listings_;
  std::map<fs::path, std::multimap<CaseName, fs::path>> scenesByStem_;  ///< For each folder.
  std::map<std::pair<fs::path, fs::path>, std::multimap<CaseName, Case>> casesByName_;
};

}  // namespace gridcast::internal
