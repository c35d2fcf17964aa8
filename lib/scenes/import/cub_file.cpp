#include "scenes/import/cub_file.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "base/core/limits.hpp"
#include "base/core/text.hpp"
#include "base/text/text_file.hpp"

namespace gridcast::internal {
namespace {

constexpr Names<6> kUsualKeys{"NO", "SO", "WE", "EA", "F", "C"};

/// More different keys than this are no level's settings, and are not kept.
constexpr std::size_t kMostKeys = 1000;

std::string_view firstWord(std::string_view content) {
  return content.substr(0, content.find_first_of(" \t"));
}

bool isMapRow(std::string_view content, bool followsRow) {
  if (content.find_first_not_of("01NESW \t") == std::string_view::npos) return true;
  if (content.front() >= '0' && content.front() <= '9') return true;
  // A row may also begin with a door or the like. Unlike a setting or a comment, it is one word.
  return followsRow && firstWord(content) == content &&
         content.find_first_of("01") != std::string_view::npos &&
         content.find('/') == std::string_view::npos;
}

void noteLeftOut(const CubLine& line, Draft& draft) {
  draft.note(fmt::format("left out line {}, which begins with {}", line.number,
                         inQuotes(firstWord(line.text))));
}

}  // namespace

CubFile::CubFile(std::string_view text, std::string name, Draft& draft) : name_(std::move(name)) {
  text = text.substr(0, text.find('\n', text.find_last_not_of(" \t\r\n") + 1));
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = takeLine(text);
    const std::string_view content = trimmed(line);
    if (content.empty() && rows_.empty()) continue;
    const auto here = [&] { return Location{name_, fmt::format("line {}", number)}; };
    if (isMapRow(content, !rows_.empty())) {
      if (rows_.size() == limits::kMapSide) throw Error(here(), limits::mapTooLarge());
      rows_.push_back({number, line});
      continue;
    }
    const std::string_view key = firstWord(content);
    const bool hasRoom = hasItem(kUsualKeys, key) || unused_.size() < kMostKeys;
    if (hasRoom && unused_.try_emplace(key, CubLine{number, content}).second) continue;
    if (hasItem(kUsualKeys, key))
      throw Error(here(), fmt::format("found a second {}; each may appear once", key));
    noteLeftOut({number, content}, draft);
  }
}

std::optional<CubFile::Field> CubFile::take(std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    const auto found = unused_.find(key);
    if (found == unused_.end()) continue;
    const CubLine line = found->second;
    unused_.erase(found);
    return Field{trimmed(line.text.substr(key.size())),
                 {name_, fmt::format("line {}", line.number)}};
  }
  return std::nullopt;
}

void CubFile::noteUnused(Draft& draft) const {
  std::map<int, CubLine> byNumber;
  for (const auto& [key, line] : unused_) byNumber.emplace(line.number, line);
  for (const auto& [number, line] : byNumber) noteLeftOut(line, draft);
}

}  // namespace gridcast::internal
