#include "base/text/number_grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/core/error.hpp"
#include "base/core/limits.hpp"
#include "base/core/text.hpp"
#include "base/text/text_file.hpp"

namespace gridcast::internal {
namespace {

constexpr std::string_view kOpening = "[{(";
constexpr std::string_view kClosing = "]})";
constexpr std::string_view kFieldEnds = ",;\t";
constexpr std::string_view kNumberEnds = "[{()}],;\t \r\n\"/#";

bool isOneOf(char letter, std::string_view letters) {
  return letters.find(letter) != std::string_view::npos;
}

class GridReader {
 public:
  GridReader(std::string_view text, const std::string& file) : text_(text), file_(file) {}

  NumberGrid read() {
    skipDeclaration();
    while (skipComments()) {
      const char letter = text_[at_];
      if (!isOneOf(letter, kNumberEnds) || letter == '/' || letter == '#') {
        readNumber();
        continue;
      }
      readPunctuation(letter);
      ++at_;
    }
    endRow();
    if (depth_ > 0) fail("the file ends before the array does");
    if (rows_.empty()) fail("found no numbers; expected a grid of them");
    return std::move(rows_);
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    throw Error({file_, placeIn(text_, at_)}, cause);
  }

  void skipPast(std::string_view end) {
    at_ = std::min(text_.find(end, at_), text_.size() - end.size()) + end.size();
  }

  /// Returns whether anything is left.
  bool skipComments() {
    while (text_.substr(at_).starts_with("/*")) skipPast("*/");
    const std::string_view rest = text_.substr(at_);
    // A spreadsheet's errors, such as #REF!, are no comments.
    const bool isError = rest.size() > 1 && rest[1] >= 'A' && rest[1] <= 'Z';
    if (rest.starts_with("//") || (rest.starts_with('#') && !isError))
      at_ = std::min(text_.find('\n', at_), text_.size());
    return at_ < text_.size();
  }

  /// Such as "int map[24][24] =", or the line "sep=;" that Excel understands.
  void skipDeclaration() {
    if (text_.starts_with("sep=")) return skipPast("\n");
    while (skipComments() && isOneOf(text_[at_], " \t\r\n")) ++at_;
    const std::size_t start = at_;
    if (at_ == text_.size() || isOneOf(text_[at_], "0123456789-") ||
        isOneOf(text_[at_], kNumberEnds))
      return;
    while (skipComments()) {
      if (text_[at_++] == '=') return;
    }
    at_ = start;
  }

  void readPunctuation(char letter) {
    if (isOneOf(letter, kOpening)) {
      endRow();
      deepest_ = std::max(deepest_, ++depth_);
    } else if (isOneOf(letter, kClosing)) {
      if (--depth_ < 0) fail("this bracket closes nothing");
      endRow();
    } else if (letter == '\n' && depth_ < 2) {
      endRow();  // A row with brackets of its own may run over several lines.
    } else if (isOneOf(letter, kFieldEnds) && deepest_ == 0) {
      const bool isPadding = letter == '\t' && isPunctuated_;
      if (!isPadding && !std::exchange(fieldHasNumber_, false)) add(0);
    }
  }

  void readNumber() {
    const std::string_view word =
        text_.substr(at_, text_.find_first_of(kNumberEnds, at_ + 1) - at_);
    const double number = parseNumber<double>(word).value_or(0.5);
    if (number != std::floor(number))
      fail(fmt::format("found {}; expected a whole number", inQuotes(word)));
    if (number < INT32_MIN || number >= INT32_MAX)
      fail(fmt::format("found {}; expected a whole number that fits 32 bits", inQuotes(word)));
    if (word.size() > 1 && word[0] == '0' && word[1] != '.')
      fail(fmt::format("found {}; expected a comma or a space between cells", inQuotes(word)));
    add(static_cast<int>(number));
    fieldHasNumber_ = true;
    at_ += word.size();
  }

  void add(int number) {
    if (row_.size() == limits::kMapSide || rows_.size() == limits::kMapSide)
      fail(limits::mapTooLarge());
    row_.push_back(number);
  }

  void endRow() {
    if (!row_.empty()) rows_.push_back(std::exchange(row_, {}));
    fieldHasNumber_ = false;
  }

  std::string_view text_;
  const std::string& file_;
  bool isPunctuated_ = text_.find_first_of(",;") != std::string_view::npos;
  std::size_t at_ = 0;
  int depth_ = 0;
  int deepest_ = 0;
  bool fieldHasNumber_ = false;
  std::vector<int> row_;
  NumberGrid rows_;
};

}  // namespace

NumberGrid readNumberGrid(std::string_view text, const std::string& file) {
  return GridReader(text, file).read();
}

bool isNumberGrid(std::string_view text) {
  try {
    const NumberGrid grid = readNumberGrid(plainText(text, ""), "");
    return std::all_of(grid.begin(), grid.end(), [](const auto& row) { return row.size() > 1; });
  } catch (const Error&) {
    return false;
  }
}

}  // namespace gridcast::internal
