#include "testing/project/case_name.hpp"

#include <fmt/format.h>

#include <map>

#include "base/core/device_names.hpp"
#include "base/core/text.hpp"
#include "base/system/paths.hpp"

namespace gridcast::internal {
namespace {

/// One file's or folder's name, with "%3A" for a colon and so on.
std::string portableName(std::string_view name, std::string_view ending) {
  constexpr std::size_t kLongestName = 255;
  const bool isText = isUtf8(name);
  std::string portable;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const auto byte = static_cast<unsigned char>(name[i]);
    const bool isBadStart = i == 0 && (byte == '.' || isDeviceName(name));
    const bool isBadEnd = i + 1 == name.size() && ending.empty() && (byte == '.' || byte == ' ');
    const bool isRefused = byte < ' ' || (byte > '~' && !isText) ||
                           std::string_view("\"%*:<>?\\|").find(name[i]) != std::string_view::npos;
    portable += isBadStart || isBadEnd || isRefused ? fmt::format("%{:02X}", byte)
                                                    : std::string(1, name[i]);
  }
  return fittedName(portable, kLongestName - ending.size()).append(ending);
}

}  // namespace

CaseName CaseName::ofPath(const fs::path& way) {
  std::string bytes;
  for (const fs::path& part : way) bytes.append(bytes.empty() ? "" : "/").append(textOf(part));
  return CaseName(bytes);
}

std::string CaseName::text() const { return isUtf8(bytes_) ? bytes_ : printable(bytes_); }

fs::path CaseName::file(std::string_view ending) const {
  return pathOf(std::string(bytes_).append(ending));
}

fs::path CaseName::portableFile(std::string_view ending) const {
  const std::vector<std::string_view> parts = split(bytes_, '/');
  fs::path way;
  for (const std::string_view& part : parts)
    way /= pathOf(portableName(part, &part == &parts.back() ? ending : ""));
  return way;
}

CaseName CaseName::with(std::string_view part) const {
  return CaseName(fmt::format("{}.{}", bytes_, part));
}

bool CaseName::beginsWith(const CaseName& stem) const {
  return *this == stem || bytes_.starts_with(stem.bytes_ + '.');
}

bool CaseName::liesIn(const CaseName& folder) const {
  return folder.bytes_.empty() || bytes_.starts_with(folder.bytes_ + '/');
}

CaseName CaseName::folded() const { return CaseName(lowerCase(keyOfName(bytes_))); }

std::vector<CaseName> namesOfFiles(std::span<const fs::path> files) {
  std::map<CaseName, int> uses;
  for (const fs::path& file : files) {
    ++uses[CaseName::ofPath(file)];
    if (file.has_extension()) ++uses[CaseName::ofFile(file)];
  }
  std::vector<CaseName> names;
  for (const fs::path& file : files)
    names.push_back(uses[CaseName::ofFile(file)] == 1 ? CaseName::ofFile(file)
                                                      : CaseName::ofPath(file));
  return names;
}

}  // namespace gridcast::internal
