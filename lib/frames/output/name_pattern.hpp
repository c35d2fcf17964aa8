#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/system/file.hpp"

namespace gridcast::internal {

/// File names with one number in them, as in `shot_%04d.png`. It is never handed to printf.
class NamePattern {
 public:
  /// Throws an Error unless `text` has exactly one `%d` or `%0Nd`. `%%` is a percent sign. So is a
  /// lone `%` in the name of a folder, or before two hexadecimal digits as in `job%2Fmain`.
  static NamePattern parse(const fs::path& text);

  /// Whether `text` has a number in it, or what looks like an attempt at one.
  static bool isAttemptedIn(const fs::path& text);

  /// `frame_00000.png` and so on.
  static NamePattern inFolder(const fs::path& folder);

  [[nodiscard]] fs::path nameOf(int number) const;

  [[nodiscard]] int digits() const { return digits_; }

  /// The number whose name is `file`, however that is spelled.
  [[nodiscard]] std::optional<int> numberOf(const fs::path& file) const;

  /// The numbers for which a file exists, in order.
  [[nodiscard]] std::vector<int> numbersOnDisk() const;

 private:
  NamePattern(std::string prefix, int digits, std::string suffix)
      : prefix_(std::move(prefix)), digits_(digits), suffix_(std::move(suffix)) {}

  std::string prefix_;
  int digits_;
  std::string suffix_;
};

}  // namespace gridcast::internal
