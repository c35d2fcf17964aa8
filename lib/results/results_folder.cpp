#include "results/results_folder.hpp"

#include <fmt/format.h>

#include "codec/png_file.hpp"
#include "codec/png_mark.hpp"
#include "core/limits.hpp"
#include "system/output_file.hpp"

namespace gridcast::internal {
namespace {

constexpr std::string_view kListName = ".gridcast-pictures";
constexpr std::string_view kListHeader = "gridcast pictures v2";
constexpr std::string_view kUnmarkedListHeader = "gridcast pictures v1";

/// The usual name, and one for when someone else's file has that.
std::array<fs::path, 2> namesFor(const fs::path& caseName, Evidence evidence) {
  constexpr std::size_t kLongestFileName = 255;
  const auto endingIn = [&](const std::string& ending) {
    return caseName.parent_path() /
           (fittedName(caseName.filename().string(), kLongestFileName - ending.size()) + ending);
  };
  return {endingIn(fmt::format(".{}.png", nameOf(evidence))),
          endingIn(fmt::format(".{}.gridcast.png", nameOf(evidence)))};
}

PngMark markOf(const fs::path& name) { return {PngMark::Role::Result, name.string()}; }

}  // namespace

void ResultsFolder::prepare(const std::function<bool(const std::string&)>& isStale,
                            const std::function<bool(const fs::path&)>& isInput) {
  if (!isFolder(folder_)) return;
  const Descriptor lock = lockFolder(folder_);
  const List list = readList();
  std::set<std::string> kept;
  for (const std::string& name : list.cases) {
    if (list.picturesAreMarked && !isStale(name)) {
      kept.insert(name);
      continue;
    }
    for (const Evidence evidence : kEvidence) {
      for (const fs::path& picture : namesFor(name, evidence)) {
        if (isInput(folder_ / picture)) inUse_.insert(picture);
      }
    }
    clear(name, list.picturesAreMarked);
  }
  if (kept != list.cases) writeList(kept);
}

SavedPicture ResultsFolder::keep(const std::string& caseName, Evidence evidence,
                                 std::string_view png) {
  return {freeName(caseName, evidence), spool_.add(png)};
}

std::string ResultsFolder::bytesOf(const SavedPicture& picture) const {
  if (picture.spooled) return spool_.read(*picture.spooled);
  const fs::path file = folder_ / picture.name;
  if (!isWithin(folder_, file) || readStart(file, png::kSignature.size()) != png::kSignature)
    throw Error({file.string()},
                "the results name this picture, but there is no such PNG in their folder");
  return withoutMark(readFile(file, limits::kImageBytes).view());
}

fs::path ResultsFolder::freeName(const std::string& caseName, Evidence evidence) const {
  const Descriptor lock = lockFolder(folder_);
  for (const fs::path& name : namesFor(caseName, evidence)) {
    const bool isFree = !isOccupied(folder_ / name) || hasMark(folder_ / name, markOf(name));
    if (isFree && !inUse_.contains(name)) return name;
  }
  throw Error({(folder_ / namesFor(caseName, evidence).front()).string()},
              "another file has this name; move it, or choose another folder with --out");
}

void ResultsFolder::publish(const RunResult& result,
                            const std::function<void()>& writeReports) const {
  createFolders(folder_);
  const Descriptor lock = lockFolder(folder_);
  std::set<std::string> listed = readList().cases;
  for (const CaseResult& outcome : result.cases) {
    const std::string& name = outcome.name;
    if (listed.erase(name) > 0) clear(name, true);
    if (!outcome.pictures.empty()) listed.insert(name);
  }
  writeList(listed);  // First, so that a kill leaves no picture that the list lacks.
  for (const CaseResult& outcome : result.cases) {
    for (const auto& [evidence, picture] : outcome.pictures)
      writeFile(folder_ / picture.name, withMark(bytesOf(picture), markOf(picture.name)));
  }
  writeReports();
}

/// Names end in NUL, the one byte that none can hold.
ResultsFolder::List ResultsFolder::readList() const {
  if (std::error_code error; !fs::is_regular_file(folder_ / kListName, error)) return {};
  const Buffer list = readFile(folder_ / kListName, limits::kSceneBytes);
  const std::vector<std::string_view> names = split(list.view(), '\0');
  if (names.size() < 2 || (names.front() != kListHeader && names.front() != kUnmarkedListHeader))
    return {};
  return {{names.begin() + 1, names.end() - 1}, names.front() == kListHeader};
}

void ResultsFolder::writeList(const std::set<std::string>& cases) const {
  if (cases.empty()) return removeFile(folder_ / kListName);
  std::string list = std::string(kListHeader) + '\0';
  for (const std::string& name : cases) list.append(name).push_back('\0');
  writeFile(folder_ / kListName, list);
}

void ResultsFolder::clear(const std::string& caseName, bool needsMark) const {
  for (const Evidence evidence : kEvidence) {
    for (const fs::path& name : namesFor(caseName, evidence)) {
      const fs::path file = folder_ / name;
      // The list is only a file, so a name in it could point anywhere.
      const bool isOurs = needsMark ? hasMark(file, markOf(name))
                                    : isOccupied(file) && isWithin(folder_, file.parent_path());
      if (isOurs && !inUse_.contains(name)) removeFile(file);
    }
  }
}

}  // namespace gridcast::internal
