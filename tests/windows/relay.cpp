// Under Wine, NAME.exe runs the Linux program NAME, so that git, ffmpeg and sh need no build for
// Windows. Wine's pipes are none to Linux, so the standard streams go through files.
#include <filesystem>
#include <vector>

#include "api.hpp"

namespace {

std::string withoutDrives(std::string word) {
  for (std::size_t at = 0; (at = word.find("Z:/")) != std::string::npos;) word.erase(at, 2);
  return word;
}

int runOnLinux(std::vector<std::string> words) {
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  using Spawn = LONG(WINAPI*)(char* const*, int waits);
  const auto found = GetProcAddress(GetModuleHandleW(L"ntdll"), "__wine_unix_spawnvp");
  return reinterpret_cast<Spawn>(reinterpret_cast<void*>(found))(pointers.data(), 1);
}

}  // namespace

int wmain(int count, wchar_t** arguments) {
  const std::wstring streams = _wgetenv(L"GRIDCAST_RELAY_FOLDER") +
                               (L'/' + std::to_wstring(GetCurrentProcessId())) + L'-' +
                               std::to_wstring(GetTickCount64());
  HANDLE input = openShared(streams + L".0", GENERIC_WRITE, CREATE_ALWAYS);
  copyAll(GetStdHandle(STD_INPUT_HANDLE), input);
  CloseHandle(input);

  std::vector<std::string> words{
      "/bin/sh", "-c", R"(exec /usr/bin/env "$@" <"$0.0" >"$0.1" 2>"$0.2")", utf8(streams)};
  // A Linux program gets the environment that Wine was started with.
  for (const wchar_t* entry = GetEnvironmentStringsW(); *entry != L'\0';
       entry += wcslen(entry) + 1) {
    if (utf8(entry).starts_with("GIT_")) words.push_back(withoutDrives(utf8(entry)));
  }
  words.push_back(utf8(std::filesystem::path(arguments[0]).stem()));
  for (int i = 1; i < count; ++i) words.push_back(withoutDrives(utf8(arguments[i])));
  const int status = runOnLinux(words);

  copyAll(openShared(streams + L".1", GENERIC_READ, OPEN_EXISTING),
          GetStdHandle(STD_OUTPUT_HANDLE));
  copyAll(openShared(streams + L".2", GENERIC_READ, OPEN_EXISTING), GetStdHandle(STD_ERROR_HANDLE));
  for (const wchar_t* ending : {L".0", L".1", L".2"}) DeleteFileW((streams + ending).c_str());
  return status;
}
