#include "base/system/output_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "base/core/error.hpp"

namespace gridcast::internal {

OutputFile::OutputFile(const fs::path& path, AtLink link) : name_(textOf(path)), target_(path) {
  if (isStandardOutput(path)) {
    name_ = "standard output";
    file_ = Descriptor(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0));
  } else if (isStream(path) || isFolder(path)) {
    file_ = Descriptor(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));  // Perhaps a log file.
  } else {
    if (link == AtLink::Follow && isLink(path)) target_ = resolved(path);
    if (link == AtLink::Follow && isLink(target_))
      throw Error({name_}, "cannot write: its links lead round in a loop");
    openPart();
  }
  if (!file_) failWithErrno(name_, "write");
}

// The temporary name is always the same, so whatever a killed run leaves is taken over by the next.
// A lock keeps two live writers apart.
void OutputFile::openPart() {
  constexpr std::size_t kLongestName = 240;
  const fs::path folder = target_.parent_path();
  const fs::path part =
      folder / pathOf('.' + fittedName(textOf(target_.filename()), kLongestName) + ".part");
  const auto create = [&] {
    return Descriptor(open(part.c_str(), O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666));
  };
  struct stat held {};
  struct stat named {};
  do {
    file_ = create();
    if (!file_ && errno == ENOENT && !folder.empty()) {
      createFolders(folder);
      file_ = create();
    }
    if (!file_) return;
    if (flock(file_.get(), LOCK_EX) != 0 && errno == EINTR) failWithErrno(name_, "write");
    fstat(file_.get(), &held);
    // The writer that we waited for may have renamed this very file into place.
  } while (stat(part.c_str(), &named) != 0 || named.st_ino != held.st_ino);
  if (held.st_size > 0 && ftruncate(file_.get(), 0) != 0) failWithErrno(name_, "write");
  part_ = part;
}

OutputFile::~OutputFile() {
  if (!part_.empty()) unlink(part_.c_str());
}

void OutputFile::write(std::string_view bytes) {
  if (!writeAll(file_.get(), bytes)) failWithErrno(name_, "write");
}

void OutputFile::commit() {
  if (part_.empty()) return;
  publish();
  file_ = Descriptor();
}

void OutputFile::publish() {
  if (part_.empty()) return;
  if (struct stat old{}; lstat(target_.c_str(), &old) == 0 && S_ISREG(old.st_mode))
    fchmod(file_.get(), old.st_mode & 0777);
  // Network file systems report a full disk on close. Closing a copy keeps our lock.
  if (close(fcntl(file_.get(), F_DUPFD_CLOEXEC, 0)) != 0 ||
      std::rename(part_.c_str(), target_.c_str()) != 0) {
    failWithErrno(name_, "write");
  }
  part_.clear();
}

}  // namespace gridcast::internal
