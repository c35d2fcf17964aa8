// Windows will not replace a file that any program has open, nor rename or delete one unless those
// programs allow it. Virus scanners and indexers open each new file for a moment.
#include <chrono>

#include "base/system/windows/api.hpp"
#include "base/system/windows/errors.hpp"

namespace gridcast::internal::native {
namespace {

using std::chrono::milliseconds;

bool isWritableFile(const fs::path& path) {
  return (GetFileAttributesW(systemPath(path).c_str()) &
          (FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_DIRECTORY)) == 0;
}

bool mayBeInUse(std::error_code error, const fs::path& file) {
  return error == errorOf(Refusal::InUse) ||
         (error == std::errc::permission_denied && isWritableFile(file));
}

/// Repeats `attempt` for so long while `file` seems to be in use.
template <class Attempt>
std::error_code patiently(const fs::path& file, milliseconds patience, Attempt attempt) {
  const auto end = std::chrono::steady_clock::now() + patience;
  std::error_code error = attempt();
  for (; mayBeInUse(error, file) && std::chrono::steady_clock::now() < end; error = attempt())
    Sleep(5);
  return error;
}

constexpr milliseconds kShortWait{200};
constexpr milliseconds kLongWait{2000};

std::error_code moveFile(const fs::path& from, const fs::path& to, milliseconds patience) {
  return patiently(to, patience, [&] {
    return errorIf(MoveFileExW(systemPath(from).c_str(), systemPath(to).c_str(),
                               MOVEFILE_REPLACE_EXISTING) == 0,
                   to);
  });
}

}  // namespace

std::error_code removeFile(const fs::path& path) {
  const bool isLinkToFolder =
      (GetFileAttributesW(systemPath(path).c_str()) & FILE_ATTRIBUTE_DIRECTORY) != 0 &&
      statusOf(path, Links::Keep).type == FileType::Link;
  const std::error_code error = patiently(path, kLongWait, [&] {
    return errorIf((isLinkToFolder ? RemoveDirectoryW : DeleteFileW)(systemPath(path).c_str()) == 0,
                   path);
  });
  return error == std::errc::no_such_file_or_directory ? std::error_code() : error;
}

std::error_code copyFile(const fs::path& from, const fs::path& to) {
  return errorIf(CopyFileExW(systemPath(from).c_str(), systemPath(to).c_str(), nullptr, nullptr,
                             nullptr, COPY_FILE_COPY_SYMLINK | COPY_FILE_FAIL_IF_EXISTS) == 0,
                 from);
}

std::error_code replaceFile(const fs::path& from, const fs::path& to) {
  std::error_code error = moveFile(from, to, kShortWait);
  if (!mayBeInUse(error, to)) return error;
  if (!isWritableFile(to)) return moveFile(from, to, kLongWait);  // So it is `from` that is in use.

  // For a moment the name has no file, which is why this is not the first choice.
  const fs::path aside = unusedName(to.parent_path(), ".gridcast-", ".part");
  error = moveFile(to, aside, kLongWait);
  if (error) return error;
  error = moveFile(from, to, kLongWait);
  if (error) {
    moveFile(aside, to, kLongWait);
  } else {
    removeFile(aside);
  }
  return error;
}

/// A new file takes those of its folder, and a read-only one is not replaced.
void inheritPermissions(const fs::path& /*file*/, const fs::path& /*replaced*/) {}

}  // namespace gridcast::internal::native
