#include "base/system/startup.hpp"

#include "base/system/paths.hpp"
#include "base/system/windows/api.hpp"
#include "base/system/windows/escaped_word.hpp"

// The C library has it, but no header. CommandLineToArgvW would load the libraries of the desktop.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int __wgetmainargs(int* count, wchar_t*** arguments, wchar_t*** environment,
                              int expandsWildcards, int* heapMode);

namespace gridcast::internal {

void prepareProgram() {
  // Nobody would answer a dialog. The programs that we start inherit this.
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  for (const StandardStream stream : {StandardStream::Output, StandardStream::Error}) {
    if (DWORD mode = 0; GetConsoleMode(native::handleOf(stream), &mode) != 0)
      SetConsoleMode(native::handleOf(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
  // Windows keeps the working folder as it was typed, with its links and in any letter case.
  fs::current_path(resolved(fs::current_path()));
}

/// The arguments of `main` have lost whatever the legacy code page lacks.
std::vector<std::string> wordsOfCommandLine(std::span<char*> /*narrowed*/) {
  int count = 0;
  wchar_t** arguments = nullptr;
  wchar_t** environment = nullptr;
  int heapMode = 0;
  __wgetmainargs(&count, &arguments, &environment, /*expandsWildcards=*/0, &heapMode);
  std::vector<std::string> words;
  for (int i = 1; i < count; ++i)
    words.push_back(native::unescapedWord(native::narrow(arguments[i])));
  return words;
}

}  // namespace gridcast::internal
