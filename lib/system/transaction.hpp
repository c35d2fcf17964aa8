#pragma once

#include <string_view>
#include <vector>

#include "system/paths.hpp"

namespace gridcast::internal {

/// Files that are all written, or none. Each is written beside its place first, and `commit` then
/// only renames. A link in a file's place is replaced, never followed.
class Transaction {
 public:
  Transaction() = default;
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;

  /// Without a `commit`, it puts everything back as it was.
  ~Transaction();

  void add(const fs::path& file, std::string_view bytes);
  void commit();

 private:
  struct Step {
    fs::path file;
    fs::path fresh;
    fs::path backup;  ///< Empty if there was no such file.
    bool isInPlace = false;
  };
  std::vector<Step> steps_;
  std::vector<fs::path> newFolders_;
  bool isCommitted_ = false;
};

}  // namespace gridcast::internal
