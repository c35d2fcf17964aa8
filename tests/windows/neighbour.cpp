// Does what other programs on Windows do around gridcast:
//   cmd LINE             runs a line as if it were typed, and ends with its status
//   words FILE WORD...   writes the words to a file, each with a NUL behind it
//   hold FILE SHARING    keeps a file open until its input ends, and then prints what is in it
//   tick FILE            adds to a file for ever
//   parent FILE          starts `tick`, and waits for it
//   exit STATUS
#include <vector>

#include "api.hpp"

namespace {

int runLine(std::wstring line) {
  STARTUPINFOW start{.cb = sizeof start};
  PROCESS_INFORMATION made{};
  DWORD status = 0;
  if (CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &start,
                     &made) == 0)
    return 127;
  WaitForSingleObject(made.hProcess, INFINITE);
  GetExitCodeProcess(made.hProcess, &status);
  return static_cast<int>(status);
}

int hold(const std::wstring& name, DWORD sharing) {
  HANDLE file =
      CreateFileW(name.c_str(), GENERIC_READ, sharing, nullptr, OPEN_EXISTING, 0, nullptr);
  writeTo(GetStdHandle(STD_OUTPUT_HANDLE), GetLastError() == 0 ? "open\n" : "failed\n");
  copyAll(GetStdHandle(STD_INPUT_HANDLE), nullptr);
  copyAll(file, GetStdHandle(STD_OUTPUT_HANDLE));
  return 0;
}

}  // namespace

int wmain(int count, wchar_t** arguments) {
  const std::vector<std::wstring> words(arguments, arguments + count);
  const std::wstring& job = words.at(1);
  const std::wstring& subject = words.at(2);
  if (job == L"cmd") return runLine(L"cmd /s /c \"" + subject + L'"');
  if (job == L"parent") return runLine(L'"' + words[0] + L"\" tick " + subject);
  if (job == L"hold") return hold(subject, std::stoul(words.at(3)));
  if (job == L"exit") return static_cast<int>(std::stoul(subject, nullptr, 0));
  HANDLE file = openShared(subject, GENERIC_WRITE, CREATE_ALWAYS);
  for (int i = 3; i < count; ++i) writeTo(file, utf8(words[i]) + '\0');
  for (; job == L"tick"; Sleep(10)) writeTo(file, ".");
  return 0;
}
