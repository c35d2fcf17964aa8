// Windows cannot lock a folder, and a lock file would litter the goldens. So each lock is one byte
// of an empty file that all users of the computer share. It ends with its handle, even on a kill.
#include "base/core/hash.hpp"
#include "base/system/file.hpp"
#include "base/system/interrupt.hpp"
#include "base/system/windows/api.hpp"
#include "base/system/windows/errors.hpp"

namespace gridcast::internal::native {
namespace {

Descriptor openLockFile() {
  // Not from the environment, in which two processes could differ.
  static const fs::path kFile =
      fs::path(textFrom(GetSystemWindowsDirectoryW)).root_path() / "ProgramData" / "gridcast.locks";
  // Reading is enough for any lock, and is all that other users may do. Nobody may delete it.
  Descriptor file =
      descriptorOf(CreateFileW(kFile.c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE,
                               nullptr, OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr));
  const std::error_code error = errorIf(!file);
  failIf(error, kFile, "open");
  return file;
}

/// Repeats `attempt` while it finds something in use. Ctrl-C would not end a wait inside a call.
template <class Attempt>
std::error_code untilFree(Attempt attempt) {
  const bool wasInterrupted = isInterrupted();  // One that came earlier must let us tidy up.
  while (true) {
    const std::error_code error = attempt();
    if (error != errorOf(Refusal::InUse)) return error;
    if (!wasInterrupted && isInterrupted()) return make_error_code(std::errc::interrupted);
    Sleep(1);
  }
}

/// The lock of a name in a folder, or with an empty name that of the folder.
Descriptor awaitLock(FileIdentity folder, const fs::path& name, Locking locking,
                     std::error_code& error) {
  std::uint64_t place = scramble(scramble(folder.first) + folder.second);
  for (const unsigned char byte : folded(textOf(name))) place = scramble(place + byte);
  OVERLAPPED at = atOffset(place >> 2);
  const DWORD flags =
      LOCKFILE_FAIL_IMMEDIATELY | (locking == Locking::Exclusive ? LOCKFILE_EXCLUSIVE_LOCK : 0);
  Descriptor lock = openLockFile();
  error = untilFree([&] {
    if (LockFileEx(handleOf(lock), flags, 0, 1, 0, &at) != 0) return std::error_code();
    return GetLastError() == ERROR_LOCK_VIOLATION ? errorOf(Refusal::InUse) : errorIf(true);
  });
  return error ? Descriptor() : std::move(lock);
}

Descriptor lockName(const fs::path& path, std::error_code& error) {
  const FileStatus folder = statusOf(path.parent_path() / ".", Links::Follow);
  return awaitLock(folder.identity, path.filename(), Locking::Exclusive, error);
}

/// Fails while another has the file open in this way, so most files need no lock besides.
Descriptor openAsOnlyWriter(const fs::path& path, DWORD creation, std::error_code& error) {
  Descriptor file = descriptorOf(CreateFileW(systemPath(path).c_str(), GENERIC_WRITE,
                                             kShareAll & ~FILE_SHARE_WRITE, nullptr, creation,
                                             FILE_FLAG_OPEN_REPARSE_POINT, nullptr));
  error = errorIf(!file, path);
  return file;
}

/// Waits while the file is lent, and says that it is in use while it is written.
std::error_code removeIfAbandoned(const fs::path& path) {
  std::error_code error;
  const Descriptor lock = lockName(path, error);
  if (error) return error;
  const Descriptor file = openAsOnlyWriter(path, OPEN_EXISTING, error);
  if (error == std::errc::no_such_file_or_directory) return {};
  if (error) return error;
  // Its writer may have renamed it just now.
  const bool isStillThere = statusOf(path, Links::Keep).identity == statusOf(file).identity;
  return isStillThere ? removeFile(path) : error;
}

}  // namespace

Descriptor lockFolder(const fs::path& folder, Locking locking, std::error_code& error) {
  const FileStatus status = statusOf(folder, Links::Follow);
  return status.type == FileType::Folder ? awaitLock(status.identity, {}, locking, error)
                                         : Descriptor();
}

Descriptor openAlone(const fs::path& path, std::error_code& error) {
  Descriptor file;
  error = untilFree([&] {
    std::error_code failure;
    file = openAsOnlyWriter(path, CREATE_NEW, failure);
    if (failure != std::errc::file_exists) return failure;
    failure = removeIfAbandoned(path);
    return failure ? failure : errorOf(Refusal::InUse);
  });
  return file;
}

Descriptor lend(Descriptor /*file*/, const fs::path& path, std::error_code& error) {
  return lockName(path, error);
}

}  // namespace gridcast::internal::native
