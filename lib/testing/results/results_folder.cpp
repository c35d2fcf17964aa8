#include "testing/results/results_folder.hpp"

#include <fmt/format.h>

#include "base/core/limits.hpp"
#include "imaging/codec/png_file.hpp"
#include "testing/project/project.hpp"
#include "testing/results/results_json.hpp"

namespace gridcast::internal {
namespace {

constexpr std::string_view kListName = ".gridcast-pictures";
constexpr std::string_view kListHeader = "gridcast pictures v2";

/// The usual name, and one for when someone else's file has that.
std::array<fs::path, 2> namesFor(const CaseName& name, PictureRole role) {
  return {name.portableFile(fmt::format(".{}.png", nameOf(role))),
          name.portableFile(fmt::format(".{}.gridcast.png", nameOf(role)))};
}

Mark markOf(const fs::path& name) { return {Purpose::Result, textOf(name)}; }

}  // namespace

void createResultsFolder(const fs::path& folder) {
  createFolders(folder);
  const Descriptor lock = lockFolder(folder);
  // In a folder that the user had before, it would hide the user's own files from git.
  std::error_code error;
  const bool isOurs = folder.filename() == kDefaultResults || namesIn(folder, error).empty();
  failIf(error, folder, "list the folder");
  if (isOurs && !isOccupied(folder / ".gitignore"))
    Ownership().fresh(folder / ".gitignore", kOtherResultsFolder).write("*\n");
}

ListedPictures picturesListedIn(const fs::path& folder) {
  ListedPictures pictures;
  if (!hasMark(folder / kResultsName, {Purpose::ResultsJson})) return pictures;
  try {
    for (const CaseResult& testCase : readResults(folder).cases) {
      for (const auto& picture : testCase.pictures)
        pictures.emplace(testCase.name, picture.second.name);
    }
  } catch (const Error&) {
    // A damaged file lists nothing, and the new run replaces it.
  }
  return pictures;
}

void ResultsFolder::prepare(const std::function<bool(const CaseName&)>& isStale) const {
  if (!isFolder(folder_)) return;
  const Descriptor lock = lockFolder(folder_);
  ownership_.chosen(folder_ / kListName, {Purpose::PictureList}, kOtherResultsFolder);
  const std::set<CaseName> listed = readList();
  std::set<CaseName> kept;
  std::vector<CaseName> stale;
  for (const CaseName& name : listed) {
    if (isStale(name)) stale.push_back(name);
    if (!isStale(name)) kept.insert(name);
  }
  threads_.forEach(static_cast<int>(stale.size()), [&](int i, int /*worker*/) { clear(stale[i]); });
  for (const auto& [name, picture] : earlier_) {
    if (isStale(name)) ownership_.removeListed(folder_, picture);
    if (!isStale(name)) kept.insert(name);
  }
  if (kept != listed) writeList(kept);
}

void ResultsFolder::keep(ResultPictures pictures, CaseResult& result) {
  // Records of several back ends may share the folder.
  const CaseName name =
      subfolder_
          ? CaseName::ofPath(*subfolder_ / result.golden.backend.folder() / result.name.file())
          : result.name;
  for (auto& picture : pictures) {
    const fs::path file = freeName(name, picture.first);
    result.pictures[picture.first] = {
        file, spool_.add(withMark(std::move(picture.second), markOf(file)))};
  }
}

std::string ResultsFolder::bytesOf(const SavedPicture& picture) const {
  if (picture.spooled) return withoutMark(spool_.read(*picture.spooled));
  const fs::path file = folder_ / picture.name;
  if (!isWithin(folder_, file) || readStart(file, png::kSignature.size()) != png::kSignature)
    throw Error({file}, "the results name this picture, but there is no such PNG in their folder");
  return withoutMark(std::string(readFile(file, limits::kImageBytes).view()));
}

fs::path ResultsFolder::freeName(const CaseName& caseName, PictureRole role) const {
  const Descriptor lock = lockFolder(folder_);
  const auto [usual, other] = namesFor(caseName, role);
  if (ownership_.mayChoose(folder_ / usual, markOf(usual))) return usual;
  ownership_.chosen(folder_ / other, markOf(other), kOtherResultsFolder);
  return other;
}

void ResultsFolder::publish(const RunResult& result,
                            const std::function<void()>& writeReports) const {
  createResultsFolder(folder_);
  const Descriptor lock = lockFolder(folder_);
  std::set<CaseName> listed = readList();
  for (const CaseResult& outcome : result.cases) {
    const CaseName& name = outcome.name;
    if (listed.erase(name) > 0) clear(name);
    if (!outcome.pictures.empty()) listed.insert(name);
  }
  writeList(listed);  // First, so that a kill leaves no picture that the list lacks.
  writePictures(result);
  writeReports();
}

void ResultsFolder::writePictures(const RunResult& result) const {
  threads_.forEach(static_cast<int>(result.cases.size()), [&](int i, int /*worker*/) {
    for (const auto& [role, picture] : result.cases[i].pictures) {
      ownership_.chosen(folder_ / picture.name, markOf(picture.name), kOtherResultsFolder)
          .write(spool_, picture.spooled.value());
    }
  });
}

/// Names end in NUL, the one byte that none can hold.
std::set<CaseName> ResultsFolder::readList() const {
  if (!hasMark(folder_ / kListName, {Purpose::PictureList})) return {};
  const Buffer list = readFile(folder_ / kListName, limits::kSceneBytes);
  const std::vector<std::string_view> names = split(list.view(), '\0');
  std::set<CaseName> cases;
  for (std::size_t i = 1; i + 1 < names.size(); ++i) cases.emplace(std::string(names[i]));
  return cases;
}

void ResultsFolder::writeList(const std::set<CaseName>& cases) const {
  if (cases.empty()) return ownership_.removeIfOwned(folder_ / kListName, {Purpose::PictureList});
  std::string list = std::string(kListHeader) + '\0';
  for (const CaseName& name : cases) list.append(name.bytes()).push_back('\0');
  ownership_.chosen(folder_ / kListName, {Purpose::PictureList}, kOtherResultsFolder).write(list);
}

void ResultsFolder::clear(const CaseName& caseName) const {
  for (const PictureRole role : kPictureRoles) {
    for (const fs::path& name : namesFor(caseName, role))
      ownership_.removeIfOwned(folder_ / name, markOf(name));
  }
}

}  // namespace gridcast::internal
