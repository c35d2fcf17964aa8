#pragma once

#include <string>
#include <string_view>

#include "base/system/file.hpp"

namespace gridcast::internal {

/// What happens to a link in the place of an output.
enum class AtLink { Follow, Replace };

/// A file that appears whole or not at all: it is written as `.NAME.part` and renamed by `commit`.
/// Missing folders are created. Standard output, devices and pipes are written directly.
class OutputFile {
 public:
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  void commit();

  /// Gives the file its name now, so that others can read what is written to it as it grows.
  void publish();

  /// Deletes the file that `commit` would replace.
  void removeEarlier() const {
    if (!part_.empty()) removeFile(target_);
  }

  /// Leaves the writing to another program, and returns the path that it is to write.
  [[nodiscard]] fs::path lend();

 private:
  friend class Permit;
  OutputFile(const fs::path& path, AtLink link);
  std::error_code openPart();

  std::string name_;
  fs::path target_;
  fs::path part_;  ///< Empty if written directly, or once committed.
  Descriptor file_;
};

}  // namespace gridcast::internal
