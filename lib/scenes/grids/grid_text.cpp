#include "scenes/grids/grid_text.hpp"

#include <fmt/format.h>

#include <array>

#include "base/core/error.hpp"
#include "base/core/text.hpp"
#include "base/text/text_file.hpp"

namespace gridcast::internal {
namespace {

/// A "#" may also be a cell, or begin a spreadsheet's error, such as #REF!.
bool beginsHashComment(std::string_view rest, char before) {
  constexpr std::size_t kLongestField = 32;
  rest = rest.substr(0, kLongestField);
  const std::size_t end =
      std::min(rest.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ/0!?#", 1), rest.size());
  const char after = end < rest.size() ? rest[end] : '\n';
  const auto partsFields = [](char letter) {
    return letter == ',' || letter == ';' || letter == '\t';
  };
  return !partsFields(after) && !(partsFields(before) && after == '\n');
}

/// The length of the comment that `rest` begins with, or of a space as web pages have them.
std::size_t blankLength(std::string_view rest, char before) {
  if (rest.starts_with("/*")) return std::min(rest.find("*/", 2), rest.size() - 2) + 2;
  if (rest.starts_with("//") || rest.starts_with("--") || rest.starts_with("```") ||
      (rest.starts_with('#') && beginsHashComment(rest, before)))
    return std::min(rest.find('\n'), rest.size());
  for (const std::string_view space : {"\u00a0", "\u200b"}) {
    if (rest.starts_with(space)) return space.size();
  }
  return 0;
}

int bracketStep(char letter) {
  return letter == '(' || letter == '[' || letter == '{'   ? 1
         : letter == ')' || letter == ']' || letter == '}' ? -1
                                                           : 0;
}

/// Up to the first bracket that `text` closes without having opened it; 0 if there is none.
std::size_t lengthToStrayBracket(std::string_view text) {
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if ((depth += bracketStep(text[at])) < 0) return at;
  }
  return 0;
}

bool hasLeadingZero(std::string_view word) {
  return word.size() > 1 && word[0] == '0' && word[1] >= '0' && word[1] <= '9';
}

}  // namespace

GridText::GridText(std::string_view original, std::string file)
    : original_(original), file_(std::move(file)), text_(original) {
  int openInLine = 0;
  for (std::size_t at = 0; at < text_.size();) {
    const std::string_view rest = original.substr(at);
    openInLine = rest.front() == '\n' ? 0 : openInLine + bracketStep(rest.front());
    std::size_t blanks = blankLength(rest, at == 0 ? '\n' : original[at - 1]);
    // What begins a comment in one language is an operator in another, as in "(width // 2)".
    const std::size_t operands = openInLine > 0 && !rest.starts_with("/*")
                                     ? lengthToStrayBracket(rest.substr(0, blanks))
                                     : 0;
    if (operands > 0) blanks = 0;
    std::replace_if(
        &text_[at], &text_[at] + blanks, [](char letter) { return letter != '\n'; }, ' ');
    at += std::max({blanks, operands, quotedLength(rest), std::size_t{1}});
  }
}

std::string GridText::placeOf(std::string_view part) const {
  return placeIn(original_, part.data() - text_.data());
}

void GridText::fail(std::string_view part, std::string_view cause) const {
  throw Error({file_, placeOf(part)}, cause);
}

void GridText::failAsNoCell(std::string_view part, std::string_view advice) const {
  const std::optional<double> number = parseNumber<double>(part);
  const bool isWhole = number && *number == std::floor(*number);
  fail(part, fmt::format("found {}; expected {}{}{}", inQuotes(part),
                         !isWhole               ? "a whole number"
                         : hasLeadingZero(part) ? "a comma or a space between cells"
                                                : "a whole number that fits 32 bits",
                         advice.empty() ? "" : "; ", advice));
}

std::optional<int> parseCell(std::string_view word) {
  if (word.size() == 1 && word[0] >= '0' && word[0] <= '9') return word[0] - '0';
  constexpr std::array<std::string_view, 5> kOpen{"_", "false", "none", "null", "nil"};
  const std::string plain = replaceAll(lowerCase(word), ",", ".");
  if (hasItem(kOpen, plain)) return 0;
  if (plain == "true") return 1;
  const double number = parseNumber<double>(plain).value_or(0.5);
  if (number != std::floor(number) || number < INT32_MIN || number >= INT32_MAX ||
      hasLeadingZero(word))
    return std::nullopt;
  return static_cast<int>(number);
}

std::size_t quotedLength(std::string_view text) {
  if (!text.starts_with('"') && !text.starts_with('\'')) return 0;
  const std::size_t end = text.find_first_of(text.front() == '"' ? "\"\n" : "'\n", 1);
  return end != std::string_view::npos && text[end] == text.front() ? end + 1 : 0;
}

}  // namespace gridcast::internal
