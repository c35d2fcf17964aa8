#include "scenes/import/draft.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/core/text.hpp"

namespace gridcast::internal {
namespace {

std::string block(std::string_view brackets, const std::vector<std::string>& lines,
                  std::string_view indent) {
  std::string text(1, brackets.front());
  for (std::size_t i = 0; i < lines.size(); ++i)
    text += fmt::format("{}\n{}  {}", i == 0 ? "" : ",", indent, lines[i]);
  return fmt::format("{}\n{}{}", text, indent, brackets.back());
}

std::vector<std::string> linesOf(const Draft::Members& members) {
  std::vector<std::string> lines;
  for (const auto& [key, value] : members)
    lines.push_back(fmt::format("{}: {}", Json(key).text(), value.text()));
  return lines;
}

template <class Items>
std::vector<std::string> linesOf(const Items& items) {
  std::vector<std::string> lines(items.size());
  std::transform(items.begin(), items.end(), lines.begin(),
                 [](const Json& item) { return item.text(); });
  return lines;
}

}  // namespace

std::string Draft::referenceTo(const fs::path& path) const {
  const std::string name =
      textOf(fs::proximate(fs::absolute(path), fs::absolute(file).parent_path()));
  return name.starts_with('#') ? "./" + name : name;
}

void Draft::note(const std::string& text) {
  constexpr std::size_t kMostNotes = 100;
  if (notes.size() > kMostNotes || hasItem(notes, text)) return;
  notes.push_back(notes.size() == kMostNotes ? "and more of the kind" : text);
}

std::string Draft::text() const {
  std::vector<std::string> members{"\"version\": 1"};
  const auto add = [&](std::string_view key, std::string_view brackets,
                       const std::vector<std::string>& lines) {
    if (!lines.empty())
      members.push_back(fmt::format("\"{}\": {}", key, block(brackets, lines, "  ")));
  };
  std::vector<std::string> map = linesOf(rows);
  for (const std::vector<int>& row : numbers)
    map.push_back(Json::list({row.begin(), row.end()}).text());
  add("map", "[]", map);
  add("legend", "{}", linesOf(legend));
  add("textures", "{}", linesOf(textures));
  add("sprites", "[]", linesOf(sprites));
  for (std::string& line : linesOf(settings)) members.push_back(std::move(line));
  if (route) add("path", "{}", linesOf(Members{{"route", *route}}));
  return block("{}", members, "") + '\n';
}

int headingOfLongestView(Cell from, const std::function<bool(Cell)>& isOpen) {
  std::array<int, kNeighbourSteps.size()> lengths{};
  for (std::size_t way = 0; way < lengths.size(); ++way) {
    for (Cell cell = from; isOpen(cell); cell = cell + kNeighbourSteps[way]) ++lengths[way];
  }
  return 90 * static_cast<int>(std::max_element(lengths.begin(), lengths.end()) - lengths.begin());
}

}  // namespace gridcast::internal
