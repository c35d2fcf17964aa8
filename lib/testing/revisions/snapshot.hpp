#pragma once

#include <map>
#include <set>

#include "base/system/temporary_folder.hpp"
#include "testing/revisions/revision_range.hpp"

namespace gridcast::internal {

/// The pictures of one folder, in a commit or in the working tree. Each step runs a fixed number of
/// git processes, and none changes the checkout.
class Snapshot {
 public:
  /// `folder` counts from the top of the repository.
  Snapshot(const Git& git, fs::path folder, const std::optional<Revision>& revision);

  /// By their names in the folder. Equal ids mean equal bytes. A link has the id of its target.
  [[nodiscard]] const std::map<fs::path, std::string>& ids() const { return ids_; }
  [[nodiscard]] const std::set<fs::path>& otherFiles() const { return others_; }

  /// Makes files of these pictures, through filters such as Git LFS.
  void extract(const std::vector<fs::path>& names);

  /// After `extract`.
  [[nodiscard]] fs::path fileOf(const fs::path& name) const;

 private:
  struct Entry;
  void readCommit(const std::string& commit);
  void followLinks(const std::string& commit, const std::vector<fs::path>& links);
  void readWorkingTree();
  void hashFiles(const std::set<fs::path>& names);

  /// Its name in the folder, if it is a picture there.
  std::optional<fs::path> sortIn(const Entry& entry);
  [[nodiscard]] std::string pathspec() const { return folder_.empty() ? "." : textOf(folder_); }

  const Git& git_;
  fs::path folder_;
  std::map<fs::path, std::string> ids_;
  std::set<fs::path> others_;
  std::set<fs::path> onDisk_;
  std::string attributes_;  ///< Entries for an index: the .gitattributes that govern the folder.
  TemporaryFolder extracted_;
};

}  // namespace gridcast::internal
