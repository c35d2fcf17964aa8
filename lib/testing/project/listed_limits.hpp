#pragma once

#include "imaging/compare/limits.hpp"
#include "testing/project/case_name.hpp"

namespace gridcast::internal {

/// The `limits` in the gridcast.json of a golden folder, and of those that it is a part of.
class ListedLimits {
 public:
  explicit ListedLimits(const fs::path& goldens);

  /// Key by key, the last entry that takes the case wins.
  [[nodiscard]] CompareLimits of(const CaseName& name) const;

 private:
  struct Rule {
    fs::path way;  ///< From the folder of its list down to the golden folder.
    std::string glob;
    CompareLimits limits;
  };
  std::vector<Rule> rules_;
};

}  // namespace gridcast::internal
