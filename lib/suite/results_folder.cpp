#include "suite/results_folder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "system/output_file.hpp"

namespace gridcast {
namespace {

constexpr std::string_view kListName = ".gridcast-pictures";
constexpr std::string_view kListHeader = "gridcast pictures v1";

}  // namespace

ResultsFolder::ResultsFolder(fs::path folder, std::span<const Case> all,
                             std::span<const Case> selected)
    : folder_(std::move(folder)), cleared_(readList()) {
  for (const Case& testCase : all) cleared_.erase(testCase.name);
  for (const Case& testCase : selected) cleared_.insert(testCase.name);
  if (std::error_code error; !fs::exists(folder_, error)) return;
  for (const std::string& name : cleared_) clear(name);
}

fs::path ResultsFolder::pathOf(const std::string& caseName, Evidence evidence) const {
  return folder_ / fmt::format("{}.{}.png", caseName, nameOf(evidence));
}

/// Names end in NUL, the one byte that none can hold.
std::set<std::string> ResultsFolder::readList() const {
  std::error_code error;
  if (!fs::is_regular_file(folder_ / kListName, error)) return {};
  const Buffer list = readFile(folder_ / kListName, limits::kSceneBytes);
  const std::vector<std::string_view> names = split(list.view(), '\0');
  if (names.size() < 2 || names.front() != kListHeader) return {};
  return {names.begin() + 1, names.end() - 1};
}

void ResultsFolder::clear(const std::string& caseName) const {
  for (const Evidence evidence :
       {Evidence::Golden, Evidence::Actual, Evidence::Diff, Evidence::Map}) {
    const fs::path file = pathOf(caseName, evidence);
    // The list is only a file, so a name in it could point anywhere.
    if (std::error_code error;
        fs::exists(fs::symlink_status(file, error)) && isWithin(folder_, file.parent_path()))
      fs::remove(file, error);
  }
}

void ResultsFolder::record(std::span<const CaseResult> results) {
  std::set<std::string> names = readList();
  for (const std::string& name : cleared_) names.erase(name);
  for (const CaseResult& result : results) {
    if (!result.pictures.empty()) names.insert(result.testCase.name);
  }
  std::string list = std::string(kListHeader) + '\0';
  for (const std::string& name : names) list.append(name).push_back('\0');
  if (std::error_code error; names.empty()) {
    fs::remove(folder_ / kListName, error);
  } else {
    writeFile(folder_ / kListName, list);
  }
}

}  // namespace gridcast
