#pragma once

#include <optional>
#include <string>

#include "base/system/file.hpp"

namespace gridcast::internal {

/// Reads a file or standard input line by line, holding little more than one line at a time.
class LineReader {
 public:
  explicit LineReader(const fs::path& path) : path_(path), file_(openToRead(path)) {}

  /// Without its line end, and valid until the next call. It waits for no more than this line.
  std::optional<std::string_view> next();
  [[nodiscard]] int number() const { return number_; }

 private:
  fs::path path_;
  Descriptor file_;
  std::string buffer_;
  std::string_view rest_;
  bool ended_ = false;
  int number_ = 0;
};

}  // namespace gridcast::internal
