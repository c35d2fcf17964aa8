#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "base/core/device_names.hpp"
#include "base/core/error.hpp"
#include "base/system/paths.hpp"
#include "base/system/windows/api.hpp"
#include "base/system/windows/errors.hpp"

namespace gridcast::internal::native {
namespace {

std::error_code checkPart(std::string_view name) {
  if (name.empty() || name == "." || name == "..") return {};
  // What follows a colon would name a hidden stream of the file before it.
  if (hasItem(name, ':')) return errorOf(Refusal::Colon);
  const auto isRefused = [](char letter) {
    return static_cast<unsigned char>(letter) < ' ' || hasItem(std::string_view("<>\"|?*"), letter);
  };
  if (std::any_of(name.begin(), name.end(), isRefused)) return errorOf(Refusal::Character);
  if (name.back() == '.' || name.back() == ' ') return errorOf(Refusal::Ending);
  const bool isConsole = lowerCase(name) == "conin$" || lowerCase(name) == "conout$";
  return isConsole || isDeviceName(name) ? errorOf(Refusal::Device) : std::error_code();
}

/// The standard library takes the server for a folder of the current drive.
bool isNetworkPath(const fs::path& path) { return textOf(path).starts_with("//"); }

std::wstring wholePath(const fs::path& path) {
  return textFrom([&](wchar_t* text, DWORD size) {
    return GetFullPathNameW(path.c_str(), size, text, nullptr);
  });
}

}  // namespace

std::error_code checkName(const fs::path& path) {
  if (namesStream(path)) return {};
  if (isNetworkPath(path)) return errorOf(Refusal::NetworkPath);
  const std::string text = textOf(path);
  for (const std::string_view part :
       split(std::string_view(text).substr(path.is_absolute() ? 2 : 0), '/')) {
    if (const std::error_code error = checkPart(part)) return error;
  }
  return {};
}

std::wstring systemPath(const fs::path& path) {
  if (namesStream(path)) return LR"(\\.\NUL)";
  if (path.empty() || checkName(path)) return {};
  // Windows would drop a link that ".." follows, and reach another file than `resolved` names.
  return LR"(\\?\)" + wholePath(hasItem(path, "..") ? spelledOut(path) : path);
}

fs::path rootOf(const fs::path& path) {
  if (isNetworkPath(path) || !path.has_root_directory())
    throw Error({path}, checkName(path).message());
  return pathOf(folded(narrow(wholePath(path.root_path()))));
}

fs::path storedName(const fs::path& path) {
  fs::path name = path.filename();
  if (name.empty() || name == "." || name == "..") return name;
  WIN32_FIND_DATAW found{};
  HANDLE search = FindFirstFileExW(systemPath(path).c_str(), FindExInfoBasic, &found,
                                   FindExSearchNameMatch, nullptr, 0);
  if (search == INVALID_HANDLE_VALUE) return name;  // NOLINT(performance-no-int-to-ptr)
  FindClose(search);
  return found.cFileName;
}

std::string folded(std::string_view name) {
  std::wstring text = wide(name);
  const int size = static_cast<int>(text.size());
  LCMapStringEx(LOCALE_NAME_INVARIANT, LCMAP_UPPERCASE, text.data(), size, text.data(), size,
                nullptr, nullptr, 0);
  return narrow(text);
}

bool namesStream(const fs::path& path) { return _wcsicmp(path.c_str(), L"NUL") == 0; }

bool namesStandardOutput(const fs::path& /*path*/) { return false; }

fs::path unusedName(const fs::path& folder, std::string_view start, std::string_view ending) {
  std::random_device random;
  return folder / pathOf(fmt::format("{}{:08x}{:08x}{}", start, random(), random(), ending));
}

}  // namespace gridcast::internal::native
