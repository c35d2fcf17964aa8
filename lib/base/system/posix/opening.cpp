#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "base/system/native.hpp"
#include "base/system/posix/errors.hpp"

namespace gridcast::internal {

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

namespace native {
namespace {

constexpr mode_t kOpenToAll = 0666;

Descriptor checked(int number, std::error_code& error) {
  error = errorIf(number < 0);
  return Descriptor(number);
}

/// Any other failure means that the file system has no such locks.
std::error_code awaitLock(const Descriptor& file, Locking locking) {
  return errorIf(flock(file.get(), locking == Locking::Shared ? LOCK_SH : LOCK_EX) != 0 &&
                 errno == EINTR);
}

}  // namespace

Descriptor open(const fs::path& path, Access access, std::error_code& error) {
  const int flags = access == Access::Read     ? O_RDONLY
                    : access == Access::Append ? O_WRONLY | O_APPEND
                                               : O_WRONLY | O_APPEND | O_CREAT;
  return checked(::open(path.c_str(), flags | O_CLOEXEC, kOpenToAll), error);
}

Descriptor duplicate(StandardStream stream, std::error_code& error) {
  return checked(fcntl(static_cast<int>(stream), F_DUPFD_CLOEXEC, 0), error);
}

Descriptor createNameless(const fs::path& folder, std::error_code& error) {
  std::string name = textOf(folder / ".gridcast-XXXXXX");
  Descriptor file = checked(mkostemp(name.data(), O_CLOEXEC), error);
  if (file) unlink(name.c_str());
  return file;
}

Descriptor createNameable(const fs::path& folder) {
  Descriptor file(::open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, kOpenToAll));
  constexpr long kMostOpen = 4096;  // Starting a program takes time for each of them.
  // A new descriptor has the lowest number that is free.
  const bool hasRoom = file.get() < std::min(sysconf(_SC_OPEN_MAX) / 2, kMostOpen);
  return hasRoom ? std::move(file) : Descriptor();
}

bool giveName(const Descriptor& file, const fs::path& name) {
  // Linking the descriptor itself needs a privilege.
  const std::string opened = fmt::format("/proc/self/fd/{}", file.get());
  return linkat(AT_FDCWD, opened.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

Descriptor openAlone(const fs::path& path, std::error_code& error) {
  while (true) {
    Descriptor file = checked(
        ::open(path.c_str(), O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, kOpenToAll), error);
    if (file) error = awaitLock(file, Locking::Exclusive);
    if (error) return Descriptor();
    // The writer that we waited for may have renamed this very file.
    const FileStatus held = statusOf(file);
    if (statusOf(path, Links::Follow).identity.second != held.identity.second) continue;
    error = errorIf(held.size > 0 && ftruncate(file.get(), 0) != 0);
    return file;
  }
}

Descriptor lend(Descriptor file, const fs::path& /*path*/, std::error_code& error) {
  // The program inherits the lock, since it goes on writing if we are killed.
  error = errorIf(fcntl(file.get(), F_SETFD, 0) != 0);
  return file;
}

Descriptor lockFolder(const fs::path& folder, Locking locking, std::error_code& error) {
  Descriptor lock(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (lock) error = awaitLock(lock, locking);
  return lock;
}

Pipe createPipe(std::error_code& error) {
  std::array ends{-1, -1};
  error = errorIf(pipe2(ends.data(), O_CLOEXEC) != 0);
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

}  // namespace native
}  // namespace gridcast::internal
