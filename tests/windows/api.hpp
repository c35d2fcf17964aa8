#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <string>

// The test programs share nothing with gridcast, and take their words from the C library of
// Windows.

inline std::string utf8(const std::wstring& text) {
  std::string bytes(3 * text.size(), '\0');
  bytes.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                   bytes.data(), static_cast<int>(bytes.size()), nullptr, nullptr));
  return bytes;
}

inline HANDLE openShared(const std::wstring& name, DWORD access, DWORD creation) {
  return CreateFileW(name.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                     nullptr, creation, 0, nullptr);
}

inline void writeTo(HANDLE file, const std::string& bytes) {
  DWORD count = 0;
  WriteFile(file, bytes.data(), bytes.size(), &count, nullptr);
}

inline void copyAll(HANDLE from, HANDLE to) {
  std::string bytes(1 << 16, '\0');
  for (DWORD count = 0;
       ReadFile(from, bytes.data(), bytes.size(), &count, nullptr) != 0 && count > 0;)
    writeTo(to, bytes.substr(0, count));
}
