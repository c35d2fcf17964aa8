#include "base/system/transaction.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/core/error.hpp"
#include "base/system/file.hpp"
#include "base/system/interrupt.hpp"

namespace gridcast::internal {

Transaction::Transaction(const fs::path& folder, const fs::path& locked)
    : staging_(folder / kStagingName) {
  makeFolders(folder);
  lock_ = lockFolder(locked);
  clearLeftovers(folder);
}

void Transaction::clearLeftovers(const fs::path& folder) {
  std::error_code ignored;
  fs::remove_all(folder / kStagingName, ignored);
}

void Transaction::makeFolders(const fs::path& folder) {
  fs::path way;
  for (const fs::path& part : folder) {
    if (!isOccupied(way /= part)) createFolders(newFolders_.emplace_back(way));
  }
}

Transaction::~Transaction() {
  std::error_code ignored;
  for (const Step& step : steps_) {
    if (isCommitted_ || !step.isDone) continue;
    if (step.backup.empty()) {
      fs::remove(step.file, ignored);
    } else {
      fs::rename(step.backup, step.file, ignored);
    }
  }
  clearLeftovers(staging_.parent_path());
  for (auto folder = newFolders_.rbegin(); folder != newFolders_.rend(); ++folder)
    fs::remove(*folder, ignored);  // Only if it is empty.
}

Transaction::Step& Transaction::begin(const fs::path& file) {
  stopIfInterrupted();
  if (steps_.empty()) createFolders(staging_);
  Step step{file};
  if (isOccupied(file)) {
    step.backup = staging_ / fmt::format("{}.old", steps_.size());
    std::error_code error;
    fs::copy(file, step.backup, fs::copy_options::copy_symlinks, error);
    if (error) throw Error({file}, "cannot keep a copy: " + error.message());
  }
  return steps_.emplace_back(std::move(step));
}

void Transaction::add(const fs::path& file, std::string_view bytes) {
  Step& step = begin(file);
  step.fresh = staging_ / fmt::format("{}.new", steps_.size());
  blame({file}, [&] { appendToFile(step.fresh, bytes); });
  if (std::error_code error; !step.backup.empty() && !isLink(file))
    fs::permissions(step.fresh, fs::status(file, error).permissions(), error);
}

void Transaction::remove(const fs::path& file) { begin(file); }

void Transaction::commit() {
  stopIfInterrupted();
  // Links go first. Otherwise a kill could leave one that shows the new content of another file.
  std::stable_partition(steps_.begin(), steps_.end(),
                        [](const Step& step) { return isLink(step.file); });
  for (Step& step : steps_) {
    makeFolders(step.file.parent_path());
    std::error_code error;
    if (step.fresh.empty()) {
      removeFile(step.file);
    } else {
      fs::rename(step.fresh, step.file, error);
    }
    if (error) throw Error({step.file}, "cannot write: " + error.message());
    step.isDone = true;
  }
  isCommitted_ = true;
  clearLeftovers(staging_.parent_path());
}

}  // namespace gridcast::internal
