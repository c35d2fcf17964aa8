#include "base/system/windows/command_line.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/core/text.hpp"
#include "base/system/machine.hpp"
#include "base/system/paths.hpp"
#include "base/system/windows/api.hpp"
#include "base/system/windows/errors.hpp"

namespace gridcast::internal::native {
namespace {

/// A bare name is looked for on PATH alone. Windows would first try the working folder, where a
/// checkout could have a git.exe of its own.
std::optional<fs::path> findProgram(const std::string& name) {
  const std::string folders =
      pathOf(name).has_parent_path() ? "." : replaceAll(environmentValue("PATH"), "\"", "");
  for (const std::string_view folder : split(folders, ';')) {
    for (const char* ending : {"", ".exe", ".com", ".bat", ".cmd"}) {
      const fs::path file = pathOf(folder) / pathOf(name + ending);
      if (!folder.empty() && file.has_extension() && isPlainFile(file)) return spelledOut(file);
    }
  }
  return std::nullopt;
}

/// As Microsoft's C library reads it: backslashes escape each other only before a double quote.
std::string quotedWord(std::string_view word) {
  std::string text = "\"";
  std::size_t slashes = 0;
  for (const char letter : word) {
    if (letter == '"') text.append(slashes + 1, '\\');
    slashes = letter == '\\' ? slashes + 1 : 0;
    text += letter;
  }
  return text.append(slashes, '\\') + '"';
}

std::string lineOf(const std::vector<std::string>& words, std::string_view needingQuotes) {
  std::string line;
  for (const std::string& word : words) {
    const bool isPlain = !word.empty() && word.find_first_of(needingQuotes) == std::string::npos;
    line.append(line.empty() ? "" : " ").append(isPlain ? word : quotedWord(word));
  }
  return line;
}

}  // namespace

std::wstring commandLineFor(std::vector<std::string> command, std::error_code& error) {
  std::optional<fs::path> program = findProgram(command.front());
  if (!program) {
    error = make_error_code(std::errc::no_such_file_or_directory);
    return {};
  }
  command.front() = narrow(program->make_preferred().c_str());
  const bool isBatch = extensionOf(*program) == ".bat" || extensionOf(*program) == ".cmd";
  // cmd runs a batch file, and no quoting makes these plain to it.
  const auto isUnsafe = [](const std::string& word) {
    return word.find_first_of("\"%\r\n") != std::string::npos;
  };
  if (isBatch && std::any_of(command.begin(), command.end(), isUnsafe))
    error = errorOf(Refusal::BatchWord);
  if (!isBatch) return wide(lineOf(command, " \t\n\v\""));
  // Left to Windows, cmd could take the first and the last quote of the line for a pair.
  const fs::path shell = fs::path(textFrom(GetSystemDirectoryW)) / "cmd.exe";
  return wide(fmt::format(R"("{}" /d /v:off /s /c "{}")", narrow(shell.c_str()),
                          lineOf(command, " \t&|<>^(),;=")));
}

}  // namespace gridcast::internal::native
