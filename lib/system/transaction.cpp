#include "system/transaction.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>

#include "core/error.hpp"
#include "system/interrupt.hpp"
#include "system/output_file.hpp"

namespace gridcast::internal {

Transaction::~Transaction() {
  std::error_code ignored;
  for (const Step& step : steps_) {
    fs::remove(step.fresh, ignored);
    if (!isCommitted_ && step.isInPlace && step.backup.empty()) fs::remove(step.file, ignored);
    if (step.backup.empty()) continue;
    if (!isCommitted_ && step.isInPlace) {
      fs::rename(step.backup, step.file, ignored);
    } else {
      fs::remove(step.backup, ignored);
    }
  }
  for (auto folder = newFolders_.rbegin(); !isCommitted_ && folder != newFolders_.rend(); ++folder)
    fs::remove(*folder, ignored);
}

void Transaction::add(const fs::path& file, std::string_view bytes) {
  stopIfInterrupted();
  if (isFolder(file)) throw Error({file.string()}, "cannot write: there is a folder of that name");
  fs::path folder;
  for (const fs::path& part : file.parent_path()) {
    folder /= part;
    if (!isOccupied(folder)) newFolders_.push_back(folder);
  }
  const auto beside = [&](std::string_view role) {
    constexpr std::size_t kLongestName = 200;
    fs::path name =
        folder / fmt::format(".{}.{}.{}", fittedName(file.filename().string(), kLongestName),
                             getpid(), role);
    if (isOccupied(name)) removeFile(name);
    return name;
  };
  Step& step = steps_.emplace_back(Step{file, beside("new")});
  blame({file.string()}, [&] { writeFile(step.fresh, bytes); });
  if (!isOccupied(file)) return;
  std::error_code error;
  if (!fs::is_symlink(file, error))
    fs::permissions(step.fresh, fs::status(file, error).permissions(), error);
  step.backup = beside("old");
  fs::copy(file, step.backup, fs::copy_options::copy_symlinks, error);
  if (error) throw Error({file.string()}, "cannot keep a copy: " + error.message());
}

void Transaction::commit() {
  stopIfInterrupted();
  for (Step& step : steps_) {
    if (std::rename(step.fresh.c_str(), step.file.c_str()) != 0)
      failWithErrno(step.file.string(), "write");
    step.isInPlace = true;
  }
  isCommitted_ = true;
}

}  // namespace gridcast::internal
