#include "scenes/grids/array_grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "base/core/limits.hpp"
#include "scenes/grids/brackets.hpp"

namespace gridcast::internal {
namespace {

/// Brackets that may be the map.
struct Candidate {
  const Bracketed* group;
  bool hasRows;  ///< In brackets of their own.
  std::size_t cells;
  std::size_t declaredWidth = 0;

  [[nodiscard]] std::size_t rowCount() const {
    if (declaredWidth > 0) return cells / declaredWidth;
    return hasRows ? group->children.size() : group->lineStarts.size();
  }

  /// As opposed to a size, a colour or the arguments of a call.
  [[nodiscard]] bool looksLikeMap() const {
    constexpr std::size_t kLeastSide = 3;
    return rowCount() >= kLeastSide && cells >= kLeastSide * rowCount() &&
           (hasRows || !group->stray);
  }
};

/// The 4 of "map[3][4] = {...}", if the last of `siblings` has as many cells as that says; or 0.
std::size_t declaredWidthOf(std::span<const Bracketed> siblings) {
  const auto extent = [&](std::size_t back) -> std::size_t {
    const Bracketed& one = siblings[siblings.size() - 1 - back];
    return one.opening == "[" && one.cells.size() == 1 ? std::max(one.cells.front(), 0) : 0;
  };
  return siblings.size() > 2 && extent(1) * extent(2) == siblings.back().cells.size() ? extent(1)
                                                                                      : 0;
}

void findCandidates(const Bracketed& group, std::size_t declaredWidth,
                    std::vector<Candidate>& found) {
  const bool isWholeText = group.opening.empty();
  const bool isCode = group.hasStatements || (isWholeText && group.hasWords);
  std::size_t inRows = 0;
  for (const Bracketed& child : group.children) inRows += child.cells.size();
  const auto holdsCells = [](const Bracketed& child) {
    return child.cells.size() > child.children.size();
  };
  if (!isCode && group.children.size() > 1 && inRows > group.cells.size() &&
      std::all_of(group.children.begin(), group.children.end(), holdsCells)) {
    found.push_back({&group, true, inRows});
    return;
  }
  if (!group.cells.empty() && (!isCode || group.children.empty()))
    found.push_back({&group, false, group.cells.size(), declaredWidth});
  for (std::size_t i = 0; i < group.children.size(); ++i)
    findCandidates(group.children[i], declaredWidthOf({group.children.data(), i + 1}), found);
}

void refuseStrays(const Bracketed& list, const GridText& source) {
  if (list.stray)
    source.failAsNoCell(*list.stray, quotedLength(*list.stray) > 0 ? kNeedsNoImport : "");
}

const std::vector<int>& cellsOf(const Bracketed& list, const GridText& source) {
  refuseStrays(list, source);
  if (!list.children.empty()) source.failAsNoCell(list.children.front().opening);
  return list.cells;
}

NumberGrid fromRows(const Bracketed& list, const GridText& source) {
  refuseStrays(list, source);
  if (!list.cells.empty())
    source.fail(list.opening, "this array has numbers outside the brackets of its rows");
  NumberGrid grid;
  for (const Bracketed& row : list.children) {
    grid.push_back(cellsOf(row, source));
    if (row.hasStatements)
      source.fail(row.opening, "this row is no plain list; write out its cells");
  }
  return grid;
}

NumberGrid fromDeclaredWidth(std::span<const int> cells, std::size_t width) {
  NumberGrid grid;
  for (; !cells.empty() && grid.size() <= limits::kMapSide; cells = cells.subspan(width))
    grid.emplace_back(cells.data(), cells.data() + width);
  return grid;
}

/// Only its lines say how wide such a map is, so they must agree.
NumberGrid fromLines(const Bracketed& list, const GridText& source) {
  const std::vector<int>& cells = cellsOf(list, source);
  const std::size_t lines = list.lineStarts.size();
  const std::size_t width = lines > 1 ? list.lineStarts[1] : cells.size();
  NumberGrid grid;
  for (std::size_t y = 0; y < lines && y <= limits::kMapSide; ++y) {
    const std::span row(cells.data() + list.lineStarts[y],
                        cells.data() + (y + 1 < lines ? list.lineStarts[y + 1] : cells.size()));
    if (lines == 1 || row.size() != width) {
      source.fail(
          list.opening,
          fmt::format("this flat list {}, so the map's width is unknown; give each row a line",
                      lines == 1
                          ? "is on one line"
                          : fmt::format("has {} numbers in its first line and {} in its line {}",
                                        width, row.size(), y + 1)));
    }
    grid.emplace_back(row.begin(), row.end());
  }
  return grid;
}

}  // namespace

NumberGrid readArrayGrid(const GridText& source, Warnings& notes) {
  const Bracketed whole = readBrackets(source);
  std::vector<Candidate> found;
  findCandidates(whole, 0, found);
  if (found.empty()) source.fail(source.text(), kNoNumbers);
  const Candidate& best = *std::max_element(
      found.begin(), found.end(), [](const auto& a, const auto& b) { return a.cells < b.cells; });
  NumberGrid grid = best.hasRows ? fromRows(*best.group, source)
                    : best.declaredWidth > 0
                        ? fromDeclaredWidth(cellsOf(*best.group, source), best.declaredWidth)
                        : fromLines(*best.group, source);
  for (const Candidate& other : found) {
    if (&other == &best || !other.looksLikeMap()) continue;
    source.fail(
        other.group->opening,
        fmt::format("this array may be the map, and so may the one at {}; keep only one of them",
                    source.placeOf(best.group->opening)));
  }
  // Two numbers are a size or a place.
  const auto isList = [&](const Candidate& other) { return &other != &best && other.cells > 2; };
  if (std::any_of(found.begin(), found.end(), isList)) {
    notes.push_back(fmt::format("took the largest array, at {}, for the map",
                                source.placeOf(best.group->opening)));
  }
  const auto isTooLong = [](const auto& list) { return list.size() > limits::kMapSide; };
  if (isTooLong(grid) || std::any_of(grid.begin(), grid.end(), isTooLong))
    source.fail(best.group->opening, limits::mapTooLarge());
  return grid;
}

}  // namespace gridcast::internal
