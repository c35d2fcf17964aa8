#pragma once

#include <functional>

#include "testing/results/result.hpp"

namespace gridcast::internal {

enum class Ink { Red = 31, Green = 32, Yellow = 33 };

/// A run as lines for a terminal.
class TextReport {
 public:
  using Colour = std::function<std::string(Ink ink, std::string_view text)>;
  static constexpr std::size_t kMostGroups = 12;

  /// `folder` holds the results, if they are stored. Without `colour`, the text is plain.
  explicit TextReport(fs::path folder, Colour colour = {})
      : folder_(std::move(folder)), colour_(std::move(colour)) {}

  [[nodiscard]] std::string line(Ink ink, std::string_view label, std::string_view text) const;
  [[nodiscard]] std::string lineOnSpared(const fs::path& file) const;

  /// What follows the first line of a case that did not pass. `golden` is as in a RunResult, if
  /// that is known yet.
  [[nodiscard]] std::string details(const CaseResult& result,
                                    const std::optional<fs::path>& golden) const;

  /// The groups that are still open, with the command that accepts each.
  [[nodiscard]] std::string groups(const RunResult& result) const;

  /// A line for each golden that was written, and for each case that could not be checked.
  [[nodiscard]] std::string updatesAndErrors(const RunResult& result) const;

  /// The orphans, the groups and the tally.
  [[nodiscard]] std::string summary(const RunResult& result) const;

 private:
  [[nodiscard]] std::string pictureToSee(const CaseResult& result) const;
  [[nodiscard]] std::string orphans(const RunResult& result) const;

  fs::path folder_;
  Colour colour_;
};

}  // namespace gridcast::internal
