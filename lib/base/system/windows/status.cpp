#include <cstring>

#include "base/system/windows/api.hpp"

namespace gridcast::internal::native {
namespace {

Descriptor openToAsk(const fs::path& path, Links links, std::error_code& error) {
  return openFile(
      path, FILE_READ_ATTRIBUTES, OPEN_EXISTING,
      FILE_FLAG_BACKUP_SEMANTICS | (links == Links::Keep ? FILE_FLAG_OPEN_REPARSE_POINT : 0),
      error);
}

/// How the data of a symbolic link and of a junction begin. Only the driver kit declares it.
struct LinkHeader {
  DWORD tag;
  WORD size;
  WORD reserved;
  WORD targetOffset;
  WORD targetSize;
  WORD shownOffset;
  WORD shownSize;
};

std::optional<std::wstring> targetOf(const Descriptor& link) {
  std::vector<char> data(MAXIMUM_REPARSE_DATA_BUFFER_SIZE);
  DWORD size = 0;
  if (DeviceIoControl(handleOf(link), FSCTL_GET_REPARSE_POINT, nullptr, 0, data.data(), data.size(),
                      &size, nullptr) == 0)
    return std::nullopt;
  LinkHeader header{};
  std::memcpy(&header, data.data(), sizeof header);
  const bool isSymbolic = header.tag == IO_REPARSE_TAG_SYMLINK;
  const std::size_t start = sizeof header + (isSymbolic ? sizeof(DWORD) : 0) + header.targetOffset;
  if ((!isSymbolic && header.tag != IO_REPARSE_TAG_MOUNT_POINT) || start + header.targetSize > size)
    return std::nullopt;
  std::wstring target(header.targetSize / sizeof(wchar_t), L'\0');
  std::memcpy(target.data(), &data[start], target.size() * sizeof(wchar_t));
  return target;
}

}  // namespace

FileType typeOf(DWORD attributes, DWORD reparseTag) {
  // Other reparse points, such as the files of OneDrive, stand for themselves.
  if ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
      IsReparseTagNameSurrogate(reparseTag) != 0)
    return FileType::Link;
  return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileType::Folder : FileType::Plain;
}

FileStatus statusOf(const Descriptor& file) {
  if (!file) return {FileType::Unknown};
  if (GetFileType(handleOf(file)) != FILE_TYPE_DISK) return {FileType::Other};
  BY_HANDLE_FILE_INFORMATION facts{};
  if (GetFileInformationByHandle(handleOf(file), &facts) == 0) return {FileType::Unknown};
  FILE_BASIC_INFO times{};
  GetFileInformationByHandleEx(handleOf(file), FileBasicInfo, &times, sizeof times);
  FILE_ATTRIBUTE_TAG_INFO reparse{};
  if ((facts.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0)
    GetFileInformationByHandleEx(handleOf(file), FileAttributeTagInfo, &reparse, sizeof reparse);
  return {typeOf(facts.dwFileAttributes, reparse.ReparseTag),
          {facts.dwVolumeSerialNumber, joined(facts.nFileIndexHigh, facts.nFileIndexLow)},
          joined(facts.nFileSizeHigh, facts.nFileSizeLow),
          // FAT keeps no time of change.
          std::max(times.ChangeTime.QuadPart, times.LastWriteTime.QuadPart)};
}

FileStatus statusOf(const fs::path& path, Links links) {
  std::error_code error;
  const Descriptor file = openToAsk(path, links, error);
  if (error == std::errc::no_such_file_or_directory || error == std::errc::not_a_directory)
    return {FileType::Missing};
  return statusOf(file);
}

std::optional<fs::path> targetOfLink(const fs::path& path) {
  // A path that is not there has all attributes.
  if ((GetFileAttributesW(systemPath(path).c_str()) & FILE_ATTRIBUTE_REPARSE_POINT) == 0)
    return std::nullopt;
  std::error_code ignored;
  const Descriptor link = openToAsk(path, Links::Keep, ignored);
  const std::optional<std::wstring> target = link ? targetOf(link) : std::nullopt;
  constexpr std::wstring_view kWhole = LR"(\??\)";
  if (!target || !target->starts_with(kWhole)) return target;
  const fs::path whole = target->substr(kWhole.size());
  // A volume or a network folder has no other name here than that of the link.
  return whole.is_absolute() ? std::optional(whole) : std::nullopt;
}

}  // namespace gridcast::internal::native
