#include "testing/results/explanation.hpp"

#include <fmt/format.h>

namespace gridcast::internal {
namespace {

std::string causeText(const Cause& cause, std::size_t longestValue, std::size_t mostCells) {
  const auto& [kind, key, from, to, file, name, cells] = cause;
  const auto shown = [longestValue](const std::string& value) {
    const std::string_view start = cutShort(value, longestValue);
    return value == "null" ? "not set"
                           : fmt::format("{}{}", start, start.size() < value.size() ? "..." : "");
  };
  std::string places;
  for (std::size_t i = 0; i < std::min(cells.size(), mostCells); ++i)
    places += (i == 0 ? "" : ", ") + toString(cells[i]);
  if (cells.size() > mostCells) places += fmt::format(" and {} more", cells.size() - mostCells);
  switch (kind) {
    case CauseKind::Setting:
      return fmt::format("{} changed from {} to {}", key, shown(from), shown(to));
    case CauseKind::Texture:
      return fmt::format("the texture {} changed", file.empty() ? name : file);
    case CauseKind::Map: return places.empty() ? "the map changed" : "the map changed at " + places;
    case CauseKind::Renderer:
      return "the scene is as it was, so the renderer or the golden changed";
    case CauseKind::Unknown: break;
  }
  return "something changed that no recipe shows";
}

}  // namespace

std::string Cause::text() const {
  constexpr std::size_t kLongestValue = 60;
  constexpr std::size_t kMostCells = 4;
  return causeText(*this, kLongestValue, kMostCells);
}

std::string Cause::wholeText() const { return causeText(*this, SIZE_MAX, SIZE_MAX); }

std::string Change::surfaceName() const {
  if (sprite) return fmt::format("sprite {}", *sprite);
  if (!cell || !face) return std::string(kindName());
  return fmt::format("{} {}, {}{}", kindName(), toString(*cell), nameOf(*face),
                     face == Face::Top ? "" : " face");
}

std::string Explanation::changeList() const {
  constexpr std::size_t kMostListed = 4;
  std::string text;
  for (std::size_t i = 0; i < std::min(changes.size(), kMostListed); ++i) {
    text +=
        fmt::format("{}{}: {}", i == 0 ? "" : "; ", changes[i].surfaceName(),
                    i == 0 ? counted(changes[i].pixels, "pixel") : withCommas(changes[i].pixels));
  }
  if (changes.size() > kMostListed)
    text += fmt::format("; and {} more", changes.size() - kMostListed);
  return text;
}

}  // namespace gridcast::internal
