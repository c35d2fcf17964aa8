#include "base/system/temporary_folder.hpp"

#include <cstdlib>

#include "base/core/error.hpp"
#include "base/system/file.hpp"
#include "base/system/machine.hpp"

namespace gridcast::internal {

fs::path folderForTemporaries() {
  const fs::path chosen = pathOf(environmentValue("TMPDIR"));
  if (chosen.empty()) return "/tmp";
  if (!isFolder(chosen)) throw Error({"TMPDIR", textOf(chosen)}, "there is no such folder");
  return fs::absolute(chosen);
}

TemporaryFolder::TemporaryFolder() {
  const fs::path parent = folderForTemporaries();
  std::string name = textOf(parent / "gridcast-XXXXXX");
  if (mkdtemp(name.data()) == nullptr) failWithErrno(textOf(parent), "write");
  path_ = pathOf(name);
}

fs::path TemporaryFolder::add(const fs::path& name, std::string_view bytes) {
  fs::path file = path_ / name;
  createFolders(file.parent_path());
  removeFile(file);
  appendToFile(file, bytes);
  return file;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace gridcast::internal
