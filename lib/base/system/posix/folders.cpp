#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "base/system/native.hpp"
#include "base/system/posix/errors.hpp"

namespace gridcast::internal::native {
namespace {

/// These questions, unlike `symlink_status`, are answered from the listing.
FileType typeOf(const fs::directory_entry& entry) {
  std::error_code error;
  return entry.is_symlink(error)        ? FileType::Link
         : entry.is_directory(error)    ? FileType::Folder
         : entry.is_regular_file(error) ? FileType::Plain
         : error                        ? FileType::Unknown
                                        : FileType::Other;
}

}  // namespace

std::vector<Entry> list(const fs::path& folder, std::error_code& error) {
  std::vector<Entry> entries;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error))
    entries.push_back({entry->path().filename(), typeOf(*entry)});
  return entries;
}

std::error_code createFolders(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  return error;
}

fs::path createPrivateFolder(const fs::path& parent, std::error_code& error) {
  std::string name = textOf(parent / "gridcast-XXXXXX");
  error = errorIf(mkdtemp(name.data()) == nullptr);
  return pathOf(name);
}

fs::path folderForTemporaries() { return "/tmp"; }

std::error_code removeFile(const fs::path& path) {
  return errorIf(unlink(path.c_str()) != 0 && errno != ENOENT);
}

std::error_code copyFile(const fs::path& from, const fs::path& to) {
  std::error_code error;
  fs::copy(from, to, fs::copy_options::copy_symlinks, error);
  return error;
}

std::error_code replaceFile(const fs::path& from, const fs::path& to) {
  return errorIf(std::rename(from.c_str(), to.c_str()) != 0);
}

void removeFolderIfEmpty(const fs::path& folder) { rmdir(folder.c_str()); }

void removeTree(const fs::path& folder) {
  std::error_code ignored;
  fs::remove_all(folder, ignored);
}

void inheritPermissions(const fs::path& file, const fs::path& replaced) {
  if (struct stat old{}; lstat(replaced.c_str(), &old) == 0 && S_ISREG(old.st_mode))
    chmod(file.c_str(), old.st_mode & 0777);
}

}  // namespace gridcast::internal::native
