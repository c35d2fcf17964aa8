#pragma once

#include <span>

#include "base/json/writer.hpp"
#include "testing/report/reports.hpp"

namespace gridcast::internal {

/// It has no "<", so it can be the text of a script element.
std::string scriptText(const Json& json);

/// What the page's script knows of a run. page/types.js describes it.
struct PageResults {
  std::string json;  ///< As `scriptText` gives it.

  /// The cases that it lists, apart for each group and each other status.
  std::vector<std::vector<const CaseResult*>> lists;
};

/// Unless the page is standalone, this has about 21 MB at most. What does not fit is only counted.
PageResults pageResults(const RunResult& result, std::span<const Group> groups, PageForm form);

}  // namespace gridcast::internal
