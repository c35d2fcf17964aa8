#include "scenes/grids/table_grid.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/core/limits.hpp"
#include "base/core/text.hpp"
#include "base/text/text_file.hpp"

namespace gridcast::internal {
namespace {

/// No cell has this number.
constexpr int kEmptyField = INT32_MAX;

/// Beside semicolons or tabs a comma is a decimal one, unless they only end a row or pad it.
char separatorOf(std::string_view text) {
  bool hasTabAfterDigit = false;
  while (!text.empty()) {
    const std::string_view line = trimmed(takeLine(text));
    if (line.substr(0, line.size() - 1).find(';') != std::string_view::npos) return ';';
    for (std::size_t at = 1; at < line.size(); ++at)
      hasTabAfterDigit |= line[at] == '\t' && line[at - 1] >= '0' && line[at - 1] <= '9';
  }
  return hasTabAfterDigit ? '\t' : ',';
}

class TableReader {
 public:
  TableReader(const GridText& source, Warnings& notes) : source_(source), notes_(notes) {}

  NumberGrid read() {
    std::string_view rest = source_.text();
    if (rest.starts_with("sep=") || rest.starts_with("\"sep=")) takeLine(rest);  // For Excel.
    separator_ = separatorOf(rest);
    if (rest.find(separator_) == std::string_view::npos) separator_ = ' ';
    while (!rest.empty()) readRow(takeLine(rest));
    dropLabels();
    dropEmptyMargins();
    if (rows_.empty()) source_.fail(source_.text(), kNoNumbers);
    for (std::vector<int>& row : rows_) std::replace(row.begin(), row.end(), kEmptyField, 0);
    return std::move(rows_);
  }

 private:
  void readRow(std::string_view line) {
    line = line.substr(0, line.find_last_not_of(separator_ == ';' ? " " : " ;") + 1);
    if (separator_ == ' ') line = trimmed(line);
    if (line.empty() || (separator_ != '\t' && trimmed(line).empty())) return;
    if (rows_.empty()) firstLine_ = line;
    // With labels and a separator at its end, a row has two fields more than cells.
    constexpr std::size_t kMostFields = limits::kMapSide + 2;
    const std::string separators = separator_ == ' ' ? " \t" : std::string(1, separator_);
    std::vector<int>& row = rows_.emplace_back();
    for (bool isLast = false; !isLast;) {
      line.remove_prefix(
          std::min(line.find_first_not_of(separator_ == ' ' ? " \t" : " "), line.size()));
      const std::size_t end = line.find_first_of(separators, quotedLength(line));
      row.push_back(cellOf(trimmed(line.substr(0, end))));
      if (std::max(row.size(), rows_.size()) > kMostFields)
        source_.fail(line, limits::mapTooLarge());
      isLast = end == std::string_view::npos;
      line.remove_prefix(isLast ? line.size() : end + 1);
    }
  }

  [[nodiscard]] int cellOf(std::string_view field) const {
    if (!field.empty() && quotedLength(field) == field.size())
      field = trimmed(field.substr(1, field.size() - 2));
    if (field.empty()) return kEmptyField;
    if (const auto cell = parseCell(field)) return *cell;
    const std::vector<std::string_view> fields = split(firstLine_, separator_);
    const auto isCell = [](std::string_view one) { return parseCell(trimmed(one)).has_value(); };
    const bool isHeading = rows_.size() == 1 && std::none_of(fields.begin(), fields.end(), isCell);
    source_.failAsNoCell(field, isHeading ? "save the grid without headings or row names" : "");
  }

  /// Whether, from index `first` on, the first row or the first column counts up from `start`.
  [[nodiscard]] bool rowCounts(std::ptrdiff_t first, std::int64_t start) const {
    const std::vector<int>& row = rows_.front();
    return std::all_of(row.begin() + first, row.end(), [&](int cell) { return cell == start++; });
  }
  [[nodiscard]] bool columnCounts(std::ptrdiff_t first, std::int64_t start) const {
    return std::all_of(rows_.begin() + first, rows_.end(),
                       [&](const auto& row) { return row.front() == start++; });
  }

  /// pandas numbers the columns and the rows. Only with both does an empty corner show that.
  void dropLabels() {
    constexpr std::size_t kFewestLabels = 3;
    if (rows_.size() < kFewestLabels || rows_.front().size() < kFewestLabels) return;
    if (rows_[0][0] == kEmptyField && rowCounts(1, rows_[0][1]) && columnCounts(1, rows_[1][0])) {
      rows_.erase(rows_.begin());
      for (std::vector<int>& row : rows_) row.erase(row.begin());
      notes_.emplace_back("left out the first row and column, which number the others");
    } else if (rowCounts(0, 0) || columnCounts(0, 0)) {
      source_.fail(
          firstLine_,
          fmt::format(
              "the first {} counts 0, 1, 2 and so on, like the labels of pandas; save the grid "
              "with header=False and index=False, or put it in [ ] if these are cells",
              rowCounts(0, 0) ? "row" : "column"));
    } else if (rowCounts(0, 1) || columnCounts(0, 1)) {
      notes_.push_back(fmt::format(
          "the first {} counts 1, 2, 3 and so on, but was taken for walls and not for labels",
          rowCounts(0, 1) ? "row" : "column"));
    }
  }

  /// A spreadsheet saves the empty cells round a table, and some programs end rows in a separator.
  void dropEmptyMargins() {
    const auto isFilled = [](int cell) { return cell != kEmptyField; };
    const auto isUsed = [&](const auto& row) {
      return std::any_of(row.begin(), row.end(), isFilled);
    };
    const std::size_t rows = rows_.size();
    rows_.erase(std::find_if(rows_.rbegin(), rows_.rend(), isUsed).base(), rows_.end());
    rows_.erase(rows_.begin(), std::find_if(rows_.begin(), rows_.end(), isUsed));
    std::ptrdiff_t first = PTRDIFF_MAX;
    std::ptrdiff_t end = 0;
    for (const std::vector<int>& row : rows_) {
      if (!isUsed(row)) continue;
      first = std::min(first, std::find_if(row.begin(), row.end(), isFilled) - row.begin());
      end = std::max(end, row.rend() - std::find_if(row.rbegin(), row.rend(), isFilled));
    }
    bool hasMargin = rows != rows_.size() || first > 0;
    for (std::vector<int>& row : rows_) {
      hasMargin |= std::ssize(row) > end + 1;
      row.resize(std::min(end, std::ssize(row)));
      row.erase(row.begin(), row.begin() + std::min(first, std::ssize(row)));
    }
    if (hasMargin) notes_.emplace_back("left out the empty rows and columns round the grid");
    if (std::max(end - first, std::ssize(rows_)) > limits::kMapSide)
      source_.fail(firstLine_, limits::mapTooLarge());
  }

  const GridText& source_;
  Warnings& notes_;
  char separator_ = ' ';
  std::string_view firstLine_;
  NumberGrid rows_;
};

}  // namespace

NumberGrid readTableGrid(const GridText& source, Warnings& notes) {
  return TableReader(source, notes).read();
}

}  // namespace gridcast::internal
