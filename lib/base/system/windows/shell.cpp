// One line must serve both cmd and PowerShell, since we cannot know which it will be pasted into.
#include "base/system/shell.hpp"

#include "base/core/text.hpp"
#include "base/system/windows/escaped_word.hpp"

namespace gridcast::internal {
namespace {

bool needsNoQuotes(std::string_view word) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_+=./:-";
  // PowerShell splits "-a.b" in two.
  const bool isSplit = word.starts_with('-') && !word.starts_with("--") &&
                       word.find_first_of(".:") != std::string_view::npos;
  return !isSplit && word.find_first_not_of(kPlain) == std::string_view::npos;
}

}  // namespace

std::string shellCommand(const std::vector<std::string>& words) {
  std::string command;
  for (const std::string& word : words) {
    command.append(command.empty() ? "" : " ");
    const std::string text = native::escapedWord(word);
    command.append(needsNoQuotes(text) ? text : '"' + printable(text) + '"');
  }
  return command;
}

}  // namespace gridcast::internal
