#include "fit/edges.hpp"

#include "fit/samples.hpp"

namespace gridcast::internal::fit {
namespace {

/// The lines from `first` to `end`, counted inwards from an edge.
Rect linesAlong(Face side, Size size, int first, int end) {
  const bool isFar = side == Face::South || side == Face::East;
  const int start = isFar ? (runsEastWest(side) ? size.height : size.width) - end : first;
  return runsEastWest(side) ? Rect{0, start, size.width, end - first}
                            : Rect{start, 0, end - first, size.height};
}

std::vector<Cell> countedIn(Rect area, const Observation& observed) {
  std::vector<Cell> pixels;
  for (int i = 0; i < area.width * area.height; ++i) {
    const Cell pixel{area.x + i % area.width, area.y + i / area.width};
    if (observed.counts(pixel.x, pixel.y)) pixels.push_back(pixel);
  }
  return pixels;
}

/// Many programs end a tall wall one row early, and the floor shows there. That row is painted.
bool mayBeFloor(const Observation& observed, const Conventions& conventions, Color color) {
  const Color stated = shaded(observed.world.textures[observed.world.outside.floor].at(0, 0),
                              conventions.gains[Facet::Floor]);
  const std::optional<Color>& own = conventions.colors[Facet::Floor];
  if (observed.isColorOpen[Facet::Floor] && !own) return color != kBlack;
  return gapBetween(own.value_or(stated), color) <= 1;
}

/// The one colour of a line, if that is mostly not the one drawn.
std::optional<Color> blankColorOf(Rect line, const Observation& observed, const Bitmap& drawn,
                                  int tolerance) {
  std::optional<Color> color;
  int wrong = 0;
  for (const auto [x, y] : countedIn(line, observed)) {
    const Color seen = observed.screenshot.at(x, y);
    if (color.value_or(seen) != seen) return std::nullopt;
    color = seen;
    wrong += drawn.at(x, y).a != 0 && gapBetween(seen, drawn.at(x, y)) > tolerance ? 1 : 0;
  }
  return 2 * wrong > line.width * line.height ? color : std::nullopt;
}

/// The first or last row, if nearly all of its floor or ceiling is wrong and that of the next row
/// is right. A loop that mirrors the floor's rows to draw the ceiling often stops one short.
std::optional<BlankEdge> findBlankLevel(Face side, const Observation& observed, const Mimic& mimic,
                                        int tolerance) {
  constexpr int kFewest = 32;
  const Rect line = linesAlong(side, observed.size(), 0, 1);
  const int nextRow = linesAlong(side, observed.size(), 1, 2).y;
  BlankEdge edge{side, line};
  std::int64_t wrong = 0;
  std::int64_t wrongNext = 0;
  for (const Cell pixel : countedIn(line, observed)) {
    const Mimic::Slice slice = mimic.slice(pixel.x);
    const Facet facet = mimic.texelAt(slice, pixel.y).facet;
    if (facet != Facet::Floor && facet != Facet::Ceiling) continue;
    const auto isWrong = [&](int y) {
      return std::ranges::none_of(std::array{-1, 0, 1}, [&](int down) {
        return gapBetween(mimic.colorOf(slice, mimic.texelAt(slice, y + down)),
                          observed.screenshot.at(pixel.x, y)) <= tolerance;
      });
    };
    edge.pixels.push_back(pixel);
    wrong += isWrong(pixel.y) ? 1 : 0;
    wrongNext += isWrong(nextRow) ? 1 : 0;
  }
  const auto count = std::ssize(edge.pixels);
  if (count < kFewest || 10 * wrong < 9 * count || 10 * wrongNext > count) return std::nullopt;
  return edge;
}

}  // namespace

std::vector<BlankEdge> findBlankEdges(const Observation& observed, const Guess& guess,
                                      int tolerance) {
  // More lines than this, or more edges, are the frame of a window.
  constexpr int kThickest = 4;
  constexpr std::size_t kMostEdges = 2;
  const Mimic mimic(observed, guess);
  const Bitmap drawn = mimic.draw();
  std::vector<BlankEdge> edges;
  for (const Face side : kSides) {
    const auto colorOf = [&](int line) {
      return blankColorOf(linesAlong(side, observed.size(), line, line + 1), observed, drawn,
                          tolerance);
    };
    const std::optional<Color> color = colorOf(0);
    if (!color && runsEastWest(side)) {
      if (auto edge = findBlankLevel(side, observed, mimic, tolerance)) edges.push_back(*edge);
    }
    if (!color || (side == Face::South && mayBeFloor(observed, guess.conventions, *color)))
      continue;
    int lines = 1;
    while (lines <= kThickest && colorOf(lines) == color) ++lines;
    if (lines > kThickest) return {};
    const Rect area = linesAlong(side, observed.size(), 0, lines);
    edges.push_back({side, area, color, countedIn(area, observed)});
  }
  return edges.size() > kMostEdges ? std::vector<BlankEdge>{} : edges;
}

}  // namespace gridcast::internal::fit
