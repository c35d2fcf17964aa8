#include "base/system/transaction.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/core/error.hpp"
#include "base/system/file.hpp"
#include "base/system/interrupt.hpp"
#include "base/system/native.hpp"

namespace gridcast::internal {

Transaction::Transaction(const fs::path& folder, const fs::path& locked)
    : staging_(folder / kStagingName) {
  makeFolders(folder);
  lock_ = lockFolder(locked);
  clearLeftovers(folder);
}

void Transaction::clearLeftovers(const fs::path& folder) {
  native::removeTree(folder / kStagingName);
}

void Transaction::makeFolders(const fs::path& folder) {
  fs::path way = folder.root_path();
  for (const fs::path& part : folder.relative_path()) {
    if (!isOccupied(way /= part)) createFolders(newFolders_.emplace_back(way));
  }
}

Transaction::~Transaction() {
  for (const Step& step : steps_) {
    if (isCommitted_ || !step.isDone) continue;
    if (step.backup.empty()) {
      native::removeFile(step.file);
    } else {
      native::replaceFile(step.backup, step.file);
    }
  }
  clearLeftovers(staging_.parent_path());
  for (auto folder = newFolders_.rbegin(); folder != newFolders_.rend(); ++folder)
    removeFolderIfEmpty(*folder);
}

Transaction::Step& Transaction::begin(const fs::path& file) {
  stopIfInterrupted();
  if (steps_.empty()) createFolders(staging_);
  Step step{file};
  if (isOccupied(file)) {
    step.backup = staging_ / fmt::format("{}.old", steps_.size());
    failIf(native::copyFile(file, step.backup), file, "keep a copy");
  }
  return steps_.emplace_back(std::move(step));
}

void Transaction::add(const fs::path& file, std::string_view bytes) {
  Step& step = begin(file);
  step.fresh = staging_ / fmt::format("{}.new", steps_.size());
  blame({file}, [&] { appendToFile(step.fresh, bytes); });
  native::inheritPermissions(step.fresh, file);
}

void Transaction::remove(const fs::path& file) { begin(file); }

void Transaction::commit() {
  stopIfInterrupted();
  // Links go first. Otherwise a kill could leave one that shows the new content of another file.
  std::stable_partition(steps_.begin(), steps_.end(),
                        [](const Step& step) { return isLink(step.file); });
  for (Step& step : steps_) {
    makeFolders(step.file.parent_path());
    if (step.fresh.empty()) {
      removeFile(step.file);
    } else {
      failIf(native::replaceFile(step.fresh, step.file), step.file, "write");
    }
    step.isDone = true;
  }
  isCommitted_ = true;
  clearLeftovers(staging_.parent_path());
}

}  // namespace gridcast::internal
