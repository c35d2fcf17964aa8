#pragma once

#include <string>
#include <vector>

#include "base/system/paths.hpp"

namespace gridcast::internal {

/// The repository that the working folder is in.
class Git {
 public:
  /// Throws an Error if there is none.
  Git();

  /// Of the working tree, free of links.
  [[nodiscard]] const fs::path& top() const { return top_; }
  [[nodiscard]] bool isShallow() const { return isShallow_; }

  /// Runs git in the top folder, and returns its output. A user's text belongs in `input`, or after
  /// "--". With `index`, git uses that file in place of the repository's.
  // NOLINTNEXTLINE(modernize-use-nodiscard)
  std::string run(const std::vector<std::string>& words, std::string_view input = "",
                  const fs::path& index = {}) const;

  /// The same, for output whose entries each end in `end`.
  [[nodiscard]] std::vector<std::string> list(const std::vector<std::string>& words, char end,
                                              std::string_view input = "") const;

 private:
  fs::path top_ = ".";
  bool isShallow_ = false;
};

}  // namespace gridcast::internal
