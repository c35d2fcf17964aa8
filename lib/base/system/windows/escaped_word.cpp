#include "base/system/windows/escaped_word.hpp"

#include <fmt/format.h>

#include <charconv>

#include "base/core/text.hpp"

namespace gridcast::internal::native {
namespace {

constexpr std::string_view kPrefix = "esc:";

/// Whether a shell or a terminal would act on the first byte, even within double quotes.
bool beginsUnsafely(std::string_view rest) {
  // PowerShell takes typographic quotes for plain ones.
  const bool isTypographic =
      rest.starts_with("\u201c") || rest.starts_with("\u201d") || rest.starts_with("\u201e");
  return isTypographic || rest == "\\" || static_cast<unsigned char>(rest.front()) < ' ' ||
         hasItem(std::string_view("\"$`%\x7f"), rest.front());
}

}  // namespace

std::string escapedWord(std::string_view word) {
  constexpr std::size_t kBytesOfQuote = 3;
  bool isNeeded = word.empty() || word.starts_with(kPrefix);
  std::string text(kPrefix);
  for (std::string_view rest = word; !rest.empty();) {
    const bool isUnsafe = beginsUnsafely(rest);
    isNeeded = isNeeded || isUnsafe;
    const bool isWide = isUnsafe && static_cast<unsigned char>(rest.front()) > '\x7f';
    for (const char byte : rest.substr(0, isWide ? kBytesOfQuote : 1)) {
      if (byte == '"') {
        text += '\'';
      } else if (isUnsafe || byte == '\'' || byte == '~') {
        text += fmt::format("~{:02X}", static_cast<unsigned char>(byte));
      } else {
        text += byte;
      }
      rest.remove_prefix(1);
    }
  }
  return isNeeded ? text : std::string(word);
}

std::string unescapedWord(std::string_view word) {
  if (!word.starts_with(kPrefix)) return std::string(word);
  std::string text;
  for (word.remove_prefix(kPrefix.size()); !word.empty();) {
    unsigned char byte = word.front() == '\'' ? '"' : word.front();
    const char* next = word.data() + 1;
    if (byte == '~' && word.size() > 2) next = std::from_chars(next, next + 2, byte, 16).ptr;
    text += static_cast<char>(byte);
    word.remove_prefix(next - word.data());
  }
  return text;
}

}  // namespace gridcast::internal::native
