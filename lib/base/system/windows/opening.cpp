#include "base/system/temporary_folder.hpp"
#include "base/system/windows/api.hpp"
#include "base/system/windows/errors.hpp"

namespace gridcast::internal {

Descriptor::~Descriptor() {
  if (number_ >= 0) CloseHandle(native::handleOf(*this));
}

namespace native {

HANDLE handleOf(StandardStream stream) {
  constexpr std::array kNumbers{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
  HANDLE handle = GetStdHandle(kNumbers.at(static_cast<std::size_t>(stream)));
  // To some calls, the invalid handle stands for this process.
  return HandleToLong(handle) < 0 ? nullptr : handle;
}

Descriptor openFile(const fs::path& path, DWORD access, DWORD creation, DWORD flags,
                    std::error_code& error) {
  Descriptor file = descriptorOf(
      CreateFileW(systemPath(path).c_str(), access, kShareAll, nullptr, creation, flags, nullptr));
  error = errorIf(!file, path);
  return file;
}

Descriptor open(const fs::path& path, Access access, std::error_code& error) {
  Descriptor file = openFile(path, access == Access::Read ? GENERIC_READ : GENERIC_WRITE,
                             access == Access::AppendOrCreate ? OPEN_ALWAYS : OPEN_EXISTING,
                             FILE_ATTRIBUTE_NORMAL, error);
  if (error && statusOf(path, Links::Follow).type == FileType::Folder)
    error = make_error_code(std::errc::is_a_directory);
  return file;
}

Descriptor duplicate(StandardStream stream, std::error_code& error) {
  HANDLE copy = nullptr;
  error = errorIf(DuplicateHandle(GetCurrentProcess(), handleOf(stream), GetCurrentProcess(), &copy,
                                  0, FALSE, DUPLICATE_SAME_ACCESS) == 0);
  return descriptorOf(copy);
}

/// It has a name for as long as it is open, so it stays out of the user's folders.
Descriptor createNameless(const fs::path& /*folder*/, std::error_code& error) {
  const fs::path path = unusedName(internal::folderForTemporaries(), "gridcast-", "");
  Descriptor file = descriptorOf(
      CreateFileW(systemPath(path).c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr, CREATE_NEW,
                  FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr));
  error = errorIf(!file, path);
  return file;
}

Descriptor createNameable(const fs::path& /*folder*/) { return Descriptor(); }

bool giveName(const Descriptor& /*file*/, const fs::path& /*name*/) { return false; }

Pipe createPipe(std::error_code& error) {
  constexpr DWORD kBufferBytes = 1 << 20;
  HANDLE readEnd = nullptr;
  HANDLE writeEnd = nullptr;
  error = errorIf(CreatePipe(&readEnd, &writeEnd, nullptr, kBufferBytes) == 0);
  return {descriptorOf(readEnd), descriptorOf(writeEnd)};
}

}  // namespace native
}  // namespace gridcast::internal
