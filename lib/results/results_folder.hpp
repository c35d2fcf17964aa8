#pragma once

#include <functional>
#include <set>

#include "results/result.hpp"

namespace gridcast::internal {

/// The pictures in `--out`. They wait in a spool until the run ends, so that runs which share the
/// folder cannot take each other's away. A list there names the cases that have pictures, and each
/// picture is marked, so that a later run clears away ours and touches nothing else.
class ResultsFolder {
 public:
  explicit ResultsFolder(fs::path folder) : folder_(std::move(folder)), spool_(folder_) {}

  /// Clears the pictures of the cases that are stale, unless they are inputs of this run.
  void prepare(const std::function<bool(const std::string& caseName)>& isStale,
               const std::function<bool(const fs::path& picture)>& isInput);

  [[nodiscard]] const fs::path& path() const { return folder_; }

  /// Takes a PNG without a mark. Any thread may call it.
  SavedPicture keep(const std::string& caseName, Evidence evidence, std::string_view png);

  /// Without its mark. One from a stored result must be a PNG file inside the folder.
  [[nodiscard]] std::string bytesOf(const SavedPicture& picture) const;

  /// Writes the pictures and calls `writeReports`, while no other run can do either.
  void publish(const RunResult& result, const std::function<void()>& writeReports) const;

 private:
  struct List {
    std::set<std::string> cases;
    bool picturesAreMarked = true;
  };
  [[nodiscard]] fs::path freeName(const std::string& caseName, Evidence evidence) const;
  [[nodiscard]] List readList() const;
  void writeList(const std::set<std::string>& cases) const;
  void clear(const std::string& caseName, bool needsMark) const;

  fs::path folder_;
  Spool spool_;
  std::set<fs::path> inUse_;  ///< Our own pictures that a scene has as textures.
};

}  // namespace gridcast::internal
