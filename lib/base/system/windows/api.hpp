#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>
// These need the one above.
#include <tlhelp32.h>
#include <winioctl.h>
#include <winsock2.h>

#include <string>
#include <string_view>

#include "base/system/native.hpp"

// What the files of this folder share.
namespace gridcast::internal::native {

/// Like a program on Linux, we stop no other from reading, writing, renaming or deleting.
constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

inline HANDLE handleOf(const Descriptor& file) {
  return LongToHandle(file.get());  // NOLINT(performance-no-int-to-ptr)
}

/// Some calls fail with a null handle and others with -1.
inline Descriptor descriptorOf(HANDLE handle) {
  return Descriptor(handle == nullptr ? -1 : HandleToLong(handle));
}

HANDLE handleOf(StandardStream stream);

inline std::uint64_t joined(DWORD high, DWORD low) { return std::uint64_t{high} << 32 | low; }

inline OVERLAPPED atOffset(std::uint64_t offset) {
  OVERLAPPED at{};
  at.Offset = static_cast<DWORD>(offset);
  at.OffsetHigh = static_cast<DWORD>(offset >> 32);
  return at;
}

FileType typeOf(DWORD attributes, DWORD reparseTag);

std::wstring wide(std::string_view text);
std::string narrow(std::wstring_view text);

/// The text from a call that takes a buffer and its size, and returns the size that it needs.
template <class Call>
std::wstring textFrom(Call call) {
  std::wstring text(MAX_PATH, L'\0');
  DWORD size = 0;
  while ((size = call(text.data(), static_cast<DWORD>(text.size()))) >= text.size())
    text.resize(2 * std::size_t{size});
  text.resize(size);
  return text;
}

/// What calls are given for a path: whole, and free of the limit of 260 characters. If `checkName`
/// objects, it is empty, so that every call fails.
std::wstring systemPath(const fs::path& path);

/// With `kShareAll`.
Descriptor openFile(const fs::path& path, DWORD access, DWORD creation, DWORD flags,
                    std::error_code& error);

/// A name in `folder` that nothing else has.
fs::path unusedName(const fs::path& folder, std::string_view start, std::string_view ending);

}  // namespace gridcast::internal::native
