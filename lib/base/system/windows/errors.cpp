#include "base/system/windows/errors.hpp"

#include <fmt/format.h>

#include "base/core/text.hpp"
#include "base/system/windows/api.hpp"

namespace gridcast::internal::native {
namespace {

class Refusals final : public std::error_category {
 public:
  [[nodiscard]] const char* name() const noexcept override { return "refusal"; }

  [[nodiscard]] std::string message(int code) const override {
    switch (static_cast<Refusal>(code)) {
      case Refusal::Character:
        return "Windows allows no control character and none of < > \" | ? * in a name";
      case Refusal::Colon: return "Windows allows a colon only at the start of a path, as in C:/";
      case Refusal::Device:
        return "Windows keeps names such as CON, NUL and COM1 for devices, whatever their ending";
      case Refusal::Ending: return "Windows allows no dot or space at the end of a name";
      case Refusal::NetworkPath:
        return "paths that begin with two slashes are not supported; give the folder a drive "
               "letter";
      case Refusal::InUse: return "another program has the file open; close it there";
      case Refusal::BatchWord:
        return "a batch file cannot be given a word with \", % or a line break in it";
    }
    return "";
  }
};

/// The standard library would word these in the legacy code page, and not in UTF-8.
class WindowsErrors final : public std::error_category {
 public:
  [[nodiscard]] const char* name() const noexcept override { return "windows"; }

  [[nodiscard]] std::string message(int code) const override {
    std::array<wchar_t, 512> text{};
    const DWORD size = FormatMessageW(
        FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK,
        nullptr, code, 0, text.data(), text.size(), nullptr);
    return fmt::format("{} (error {})", trimmed(narrow({text.data(), size})), code);
  }
};

}  // namespace

std::error_code errorOf(Refusal refusal) {
  static const Refusals kCategory;
  return {static_cast<int>(refusal), kCategory};
}

std::error_code errorIf(bool hasFailed) {
  if (!hasFailed) return {};
  const DWORD code = GetLastError();
  switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE: return make_error_code(std::errc::no_such_file_or_directory);
    case ERROR_DIRECTORY: return make_error_code(std::errc::not_a_directory);
    case ERROR_ACCESS_DENIED: return make_error_code(std::errc::permission_denied);
    case ERROR_ALREADY_EXISTS:
    case ERROR_FILE_EXISTS: return make_error_code(std::errc::file_exists);
    case ERROR_DISK_FULL: return make_error_code(std::errc::no_space_on_device);
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA: return make_error_code(std::errc::broken_pipe);
    case ERROR_SHARING_VIOLATION: return errorOf(Refusal::InUse);
    default: static const WindowsErrors kCategory; return {static_cast<int>(code), kCategory};
  }
}

std::error_code errorIf(bool hasFailed, const fs::path& path) {
  const std::error_code error = errorIf(hasFailed);
  return error && checkName(path) ? checkName(path) : error;
}

}  // namespace gridcast::internal::native
