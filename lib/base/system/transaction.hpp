#pragma once

#include <string_view>
#include <vector>

#include "base/system/file.hpp"

namespace gridcast::internal {

/// Changes to files in one folder that are all made, or none. The new files wait in a hidden
/// subfolder, and `commit` only renames. After a kill each file is whole, either old or new.
/// A link in a file's place is replaced, never followed.
class Transaction {
 public:
  /// Waits for the lock of `locked`, which is `folder` or holds it, and keeps that to the end.
  Transaction(const fs::path& folder, const fs::path& locked);
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;

  /// Without a `commit`, it puts everything back as it was.
  ~Transaction();

  void commit();

  /// Deletes what a killed transaction left. The caller must hold that lock.
  static void clearLeftovers(const fs::path& folder);

 private:
  friend class Permit;
  friend class Ownership;
  void add(const fs::path& file, std::string_view bytes);
  void remove(const fs::path& file);

  struct Step {
    fs::path file;
    fs::path fresh;   ///< Empty if the file is to be deleted.
    fs::path backup;  ///< Empty if there was no such file.
    bool isDone = false;
  };
  Step& begin(const fs::path& file);

  void makeFolders(const fs::path& folder);

  fs::path staging_;
  Descriptor lock_;
  std::vector<Step> steps_;
  std::vector<fs::path> newFolders_;
  bool isCommitted_ = false;
};

}  // namespace gridcast::internal
