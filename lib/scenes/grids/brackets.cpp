#include "scenes/grids/brackets.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/core/limits.hpp"
#include "base/core/text.hpp"

namespace gridcast::internal {
namespace {

constexpr std::string_view kWordEnds = "[{()}],;:= \t\n\"";

class BracketReader {
 public:
  explicit BracketReader(const GridText& source) : source_(source), rest_(source.text()) {}

  Bracketed read(std::string_view opening, int depth) {
    Open open{{opening}};
    while (!rest_.empty()) {
      const std::string_view token = takeToken();
      switch (token.front()) {
        case '[':
        case '{':
        case '(': addChild(open, token, depth); break;
        case ']':
        case '}':
        case ')':
          if (depth == 0) source_.fail(token, "this bracket closes nothing");
          open.endItem();
          return std::move(open.group);
        case ',':
          open.endItem();
          if (!std::exchange(open.hasItem, false)) open.addStray(token);
          break;
        case ';': open.beginsLine = true; [[fallthrough]];
        case ':':
        case '=': open.group.hasStatements = true; break;
        case '\n': open.beginsLine = true; break;
        case ' ':
        case '\t': break;
        default: addWord(open, token);
      }
    }
    if (depth > 0) source_.fail(opening, "the file ends before this bracket is closed");
    open.endItem();
    return std::move(open.group);
  }

 private:
  struct Open {
    Bracketed group;
    bool beginsLine = true;
    bool hasItem = false;
    std::optional<std::string_view> word;  ///< It is a stray unless a bracket follows it.

    void addCell(int cell) {
      if (std::exchange(beginsLine, false)) group.lineStarts.push_back(group.cells.size());
      group.cells.push_back(cell);
    }
    void addStray(std::string_view token) {
      if (!group.stray) group.stray = token;
      addCell(0);
    }
    void endItem() {
      if (word) addStray(*std::exchange(word, std::nullopt));
    }
  };

  std::string_view takeToken() {
    std::size_t length = quotedLength(rest_);
    if (length == 0) length = std::max(rest_.find_first_of(kWordEnds), std::size_t{1});
    const std::string_view token = rest_.substr(0, length);
    rest_.remove_prefix(token.size());
    return token;
  }

  void addWord(Open& open, std::string_view token) {
    constexpr std::size_t kQuotedDigit = 3;
    const bool isQuoted = token.size() == kQuotedDigit && quotedLength(token) > 0;
    if (const auto cell = parseCell(isQuoted ? token.substr(1, 1) : token)) {
      open.endItem();
      open.addCell(*cell);
    } else {
      if (!open.word) open.word = token;
      open.group.hasWords = true;
    }
    open.hasItem = true;
    // Twice, so that a map at the limit may have code round it.
    if (++words_ > std::int64_t{2} * limits::kMapSide * limits::kMapSide)
      source_.fail(token, limits::mapTooLarge());
  }

  void addChild(Open& open, std::string_view opening, int depth) {
    if (depth == limits::kNesting)
      source_.fail(opening, fmt::format("brackets nest deeper than the limit of {} levels", depth));
    if (++brackets_ > limits::kNesting * limits::kMapSide)
      source_.fail(opening, limits::mapTooLarge());
    // A name or a type may lead up to a row, but no operator, as in "[1] + [0] * 2".
    if (open.word && open.word->find_first_of("+*") != std::string_view::npos) open.endItem();
    open.word.reset();
    open.hasItem = true;
    Bracketed child = read(opening, depth + 1);
    if (child.cells.empty() && child.children.empty()) {
      open.word = opening;
    } else {
      open.group.children.push_back(std::move(child));
    }
  }

  const GridText& source_;
  std::string_view rest_;
  std::int64_t words_ = 0;
  int brackets_ = 0;
};

}  // namespace

Bracketed readBrackets(const GridText& source) {
  return BracketReader(source).read(source.text().substr(0, 0), 0);
}

}  // namespace gridcast::internal
