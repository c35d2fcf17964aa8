#include "base/system/shell.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/core/text.hpp"

namespace gridcast::internal {
namespace {

constexpr std::string_view kPlain =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_+=.,/:@";

/// Not every shell has $'...', but all have printf.
std::string throughPrintf(std::string_view word) {
  std::string format;
  for (const char letter : word) {
    const bool isPlain = kPlain.find(letter) != std::string_view::npos;
    format += isPlain ? std::string(1, letter)
                      : fmt::format("\\{:03o}", static_cast<unsigned char>(letter));
  }
  return fmt::format(R"sh("$(printf '{}')")sh", format);
}

std::string shellWord(std::string_view word) {
  const auto needsNoQuotes = [](char letter) {
    return letter == '-' || letter == '%' || kPlain.find(letter) != std::string_view::npos;
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), needsNoQuotes))
    return std::string(word);
  if (printable(word) != word) return throughPrintf(word);
  return fmt::format("'{}'", replaceAll(word, "'", R"('\'')"));
}

}  // namespace

std::string shellCommand(const std::vector<std::string>& words) {
  std::string command;
  for (const std::string& word : words)
    command.append(command.empty() ? "" : " ").append(shellWord(word));
  return command;
}

}  // namespace gridcast::internal
