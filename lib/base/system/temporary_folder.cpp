#include "base/system/temporary_folder.hpp"

#include "base/core/error.hpp"
#include "base/system/file.hpp"
#include "base/system/machine.hpp"
#include "base/system/native.hpp"

namespace gridcast::internal {

fs::path folderForTemporaries() {
  const fs::path chosen = pathOf(environmentValue("TMPDIR"));
  if (chosen.empty()) return native::folderForTemporaries();
  if (!isFolder(chosen)) throw Error({"TMPDIR", textOf(chosen)}, "there is no such folder");
  return fs::absolute(chosen);
}

TemporaryFolder::TemporaryFolder() {
  const fs::path parent = folderForTemporaries();
  std::error_code error;
  path_ = native::createPrivateFolder(parent, error);
  failIf(error, parent, "write");
}

fs::path TemporaryFolder::add(const fs::path& name, std::string_view bytes) {
  fs::path file = path_ / name;
  createFolders(file.parent_path());
  removeFile(file);
  appendToFile(file, bytes);
  return file;
}

TemporaryFolder::~TemporaryFolder() { native::removeTree(path_); }

}  // namespace gridcast::internal
