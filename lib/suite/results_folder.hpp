#pragma once

#include <set>

#include "suite/result.hpp"

namespace gridcast {

/// The pictures in `--out`. A list there names those that we made, so that a later run can clear
/// them away and touch nothing else.
class ResultsFolder {
 public:
  /// Clears the pictures of the cases that will run, and of those that no longer exist.
  ResultsFolder(fs::path folder, std::span<const Case> all, std::span<const Case> selected);

  [[nodiscard]] fs::path pathOf(const std::string& caseName, Evidence evidence) const;

  /// Adds these results' pictures to the list.
  void record(std::span<const CaseResult> results);

 private:
  [[nodiscard]] std::set<std::string> readList() const;
  void clear(const std::string& caseName) const;

  fs::path folder_;
  std::set<std::string> cleared_;
};

}  // namespace gridcast
