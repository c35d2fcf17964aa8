#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gridcast::internal {

constexpr std::string_view kNoNumbers = "found no numbers; expected a grid of them";
constexpr std::string_view kNeedsNoImport =
    "a map with one character a cell needs no import, and can be a scene's \"map\" as it is";

/// The text of a grid, whose lines end in LF, with spaces in place of its comments.
class GridText {
 public:
  GridText(std::string_view original, std::string file);

  [[nodiscard]] std::string_view text() const { return text_; }

  // Each `part` is a view into `text()`.
  [[nodiscard]] std::string placeOf(std::string_view part) const;
  [[noreturn]] void fail(std::string_view part, std::string_view cause) const;
  [[noreturn]] void failAsNoCell(std::string_view part, std::string_view advice = "") const;

 private:
  std::string_view original_;
  std::string file_;
  std::string text_;
};

/// A whole number, which may have a decimal point or comma, or a word such as "_" or "False".
std::optional<int> parseCell(std::string_view word);

/// The length of the string in quotes that `text` begins with; 0 if none ends on this line.
std::size_t quotedLength(std::string_view text);

}  // namespace gridcast::internal
