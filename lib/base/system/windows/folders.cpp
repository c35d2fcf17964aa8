#include "base/system/windows/api.hpp"
#include "base/system/windows/errors.hpp"

namespace gridcast::internal::native {
namespace {

std::error_code createFolder(const fs::path& folder) {
  return errorIf(CreateDirectoryW(systemPath(folder).c_str(), nullptr) == 0, folder);
}

}  // namespace

std::vector<Entry> list(const fs::path& folder, std::error_code& error) {
  std::wstring pattern = systemPath(folder);
  if (!pattern.empty()) pattern += pattern.ends_with(L'\\') ? L"*" : L"\\*";
  WIN32_FIND_DATAW found{};
  HANDLE search = FindFirstFileExW(pattern.c_str(), FindExInfoBasic, &found, FindExSearchNameMatch,
                                   nullptr, FIND_FIRST_EX_LARGE_FETCH);
  std::vector<Entry> entries;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  error = errorIf(search == INVALID_HANDLE_VALUE, folder);
  if (error) return entries;
  do {
    const std::wstring_view name = found.cFileName;
    if (name != L"." && name != L"..")
      entries.push_back({name, typeOf(found.dwFileAttributes, found.dwReserved0)});
  } while (FindNextFileW(search, &found) != 0);
  error = errorIf(GetLastError() != ERROR_NO_MORE_FILES);
  FindClose(search);
  return entries;
}

std::error_code createFolders(const fs::path& folder) {
  if (const std::error_code error = checkName(folder)) return error;
  const FileStatus status = statusOf(folder, Links::Follow);
  if (status.type == FileType::Folder) return {};
  if (status.exists()) return make_error_code(std::errc::not_a_directory);
  if (folder.has_relative_path() && folder.has_parent_path()) {
    if (const std::error_code error = createFolders(folder.parent_path())) return error;
  }
  const std::error_code error = createFolder(folder);
  // Another process may have been faster.
  return error && statusOf(folder, Links::Follow).type != FileType::Folder ? error
                                                                           : std::error_code();
}

/// The folder for temporary files is the user's own, and passes that on.
fs::path createPrivateFolder(const fs::path& parent, std::error_code& error) {
  fs::path folder = unusedName(parent, "gridcast-", "");
  error = createFolder(folder);
  return folder;
}

fs::path folderForTemporaries() {
  return textFrom([](wchar_t* text, DWORD size) { return GetTempPathW(size, text); });
}

void removeFolderIfEmpty(const fs::path& folder) {
  // The call would also delete a link to a full folder.
  if (statusOf(folder, Links::Keep).type == FileType::Folder)
    RemoveDirectoryW(systemPath(folder).c_str());
}

void removeTree(const fs::path& folder) {
  const FileStatus status = statusOf(folder, Links::Keep);
  if (status.type == FileType::Folder) {
    std::error_code ignored;
    for (const Entry& entry : list(folder, ignored)) removeTree(folder / entry.name);
    removeFolderIfEmpty(folder);
  } else if (status.exists()) {
    // A copy of a read-only file is read-only too.
    SetFileAttributesW(systemPath(folder).c_str(), FILE_ATTRIBUTE_NORMAL);
    removeFile(folder);
  }
}

}  // namespace gridcast::internal::native
