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

/// The lock of a name in a folder, or with an empty name that of the folder.
Descriptor awaitLock(FileIdentity folder, const fs::path& name, Locking locking,
                     std::error_code& error) {
  std::uint64_t place = scramble(scramble(folder.first) + folder.second);
  for (const unsigned char byte : folded(textOf(name))) place = scramble(place + byte);
  OVERLAPPED at = atOffset(place >> 2);
  const DWORD flags =
      LOCKFILE_FAIL_IMMEDIATELY | (locking == Locking::Exclusive ? LOCKFILE_EXCLUSIVE_LOCK : 0);
  Descriptor lock = openLockFile();
  // Ctrl-C would not end a wait inside the call. One that came earlier must let us tidy up.
  const bool wasInterrupted = isInterrupted();
  while (LockFileEx(handleOf(lock), flags, 0, 1, 0, &at) == 0) {
    error = errorIf(GetLastError() != ERROR_LOCK_VIOLATION);
    if (!wasInterrupted && isInterrupted()) error = make_error_code(std::errc::interrupted);
    if (error) return Descriptor();
    Sleep(1);
  }
  return lock;
}

}  // namespace

Descriptor lockFolder(const fs::path& folder, Locking locking, std::error_code& error) {
  const FileStatus status = statusOf(folder, Links::Follow);
  return status.type == FileType::Folder ? awaitLock(status.identity, {}, locking, error)
                                         : Descriptor();
}

Descriptor openAlone(const fs::path& path, Descriptor& lock, std::error_code& error) {
  const Descriptor folder =
      openFile(path.has_parent_path() ? path.parent_path() : ".", FILE_READ_ATTRIBUTES,
               OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, error);
  const FileStatus status = statusOf(folder);
  if (!error && status.type != FileType::Folder)
    error = make_error_code(std::errc::not_a_directory);
  if (!error) lock = awaitLock(status.identity, path.filename(), Locking::Exclusive, error);
  if (error) return Descriptor();
  const auto create = [&] {
    return openFile(path, GENERIC_WRITE, CREATE_NEW, FILE_FLAG_OPEN_REPARSE_POINT, error);
  };
  Descriptor file = create();
  if (error != std::errc::file_exists) return file;
  error = removeFile(path);
  return error ? Descriptor() : create();
}

}  // namespace gridcast::internal::native
