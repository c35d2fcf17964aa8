#include "testing/project/suite_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/json/node.hpp"
#include "base/json/parser.hpp"
#include "base/json/values.hpp"
#include "base/text/text_file.hpp"
#include "scenes/reader/test_settings.hpp"
#include "testing/project/project.hpp"

namespace gridcast::internal {
namespace {

constexpr int kSuiteListVersion = 1;

std::string contentOf(const fs::path& file) {
  return std::string(readFile(file, limits::kSceneBytes).view());
}

std::optional<nlohmann::json> parsedOrNothing(std::string_view text) {
  try {
    return parseJson(text, "");
  } catch (const Error&) {
    return std::nullopt;
  }
}

/// The keys of `limits` as they were written, since a tree sorts them.
std::vector<std::string> globsInOrder(std::string_view text) {
  std::vector<std::string> globs;
  const auto noteKey = [&](int depth, nlohmann::json::parse_event_t event,
                           const nlohmann::json& parsed) {
    if (event == nlohmann::json::parse_event_t::key && depth == 2) globs.push_back(parsed);
    return true;
  };
  const nlohmann::json ignored =
      nlohmann::json::parse(text, noteKey, true, /*ignore_comments=*/true);
  return globs;
}

std::vector<fs::path> scenesBeside(const fs::path& goldens) {
  for (const fs::path& folder : {spelledOut(goldens), resolved(goldens)}) {
    if (isFolder(folder.parent_path() / kDefaultScenes))
      return {folder.parent_path() / kDefaultScenes};
  }
  return {};
}

bool holdsPictures(const fs::path& folder) {
  if (!isFolder(folder)) return false;
  const std::vector<fs::path> files = filesUnder(folder, FolderLinks::Skip);
  return std::any_of(files.begin(), files.end(),
                     [](const fs::path& file) { return file.extension() == ".png"; });
}

/// The text with the entries added to its `scenes`. Each place where they might go is tried until
/// the result parses as it should, so comments and layout stay without a second parser.
std::string withEntries(const std::string& text, const std::vector<fs::path>& entries,
                        const fs::path& file) {
  nlohmann::json wanted = parseJson(text, textOf(file));
  const bool hadKey = wanted.contains("scenes");
  const std::string list = toJson(entries).text();
  for (const nlohmann::json& entry : nlohmann::json::parse(list)) wanted["scenes"].push_back(entry);
  const std::string addition = hadKey ? list.substr(1, list.size() - 2) : "\"scenes\": " + list;
  for (std::size_t at = 0; (at = text.find_first_of("\"[{", at)) != std::string::npos; ++at) {
    for (const std::string& piece : {", " + addition, addition + ", ", addition}) {
      std::string edited = std::string(text).insert(at + 1, piece);
      if (parsedOrNothing(edited) == wanted) return edited;
    }
  }
  throw Error({textOf(file), "/scenes"}, fmt::format("cannot add {}; add it by hand", addition));
}

}  // namespace

bool isSuiteList(const fs::path& file) {
  if (file.filename() != kSuiteListName || !isOccupied(file)) return false;
  const std::optional<nlohmann::json> tree = parsedOrNothing(contentOf(file));
  return !tree || !(tree->contains("map") || tree->contains("extends") || tree->contains("test"));
}

SuiteList readSuiteList(const fs::path& goldens) {
  const fs::path file = goldens / kSuiteListName;
  if (!isSuiteList(file)) return {};
  const std::string name = textOf(shortened(file));
  const std::string text = contentOf(file);
  const nlohmann::json tree = parseJson(text, name);
  const Origins origins{{"", {name}}};
  const Node root(&tree, origins);
  if (!root.isObject())
    root.expected(R"(an object such as {"version": 1, "scenes": ["../levels"]})");
  if (root["version"].integer(1, INT32_MAX, 1) > kSuiteListVersion)
    root["version"].fail(fmt::format("this gridcast reads up to version {}", kSuiteListVersion));
  root.allowKeys(keyList("version", "scenes", "limits"));
  SuiteList list;
  if (root["scenes"]) {
    list.suites.emplace();
    for (const Node& entry : root["scenes"].items("a list of folders"))
      list.suites->push_back(
          spelledOut(goldens / pathOf(entry.text("a folder, relative to this file"))));
  }
  if (!root["limits"]) return list;
  if (!root["limits"].isObject())
    root["limits"].expected(R"(an object such as {"ui/*": {"tolerance": 2}})");
  for (const std::string& glob : globsInOrder(plainText(text, name)))
    list.limits.emplace_back(glob, readLimitsAlone(root["limits"][glob]));
  return list;
}

bool isGoldenFolder(const fs::path& folder) {
  return isSuiteList(folder / kSuiteListName) ||
         (folder.filename() == kDefaultGoldens && !scenesBeside(folder).empty());
}

fs::path outermostGoldenFolder(const fs::path& goldens) {
  const std::vector<fs::path> folders = upwardsInRepository(resolved(goldens));
  const auto outermost = std::find_if(folders.rbegin(), folders.rend(), isGoldenFolder);
  return outermost == folders.rend() ? goldens : *outermost;
}

std::vector<fs::path> listedSuites(const fs::path& goldens) {
  auto declared = readSuiteList(goldens).suites;
  return declared ? *declared : scenesBeside(goldens);
}

std::vector<fs::path> suitesWithGoldensIn(const fs::path& goldens) {
  if (auto declared = readSuiteList(goldens).suites) return *declared;
  const bool isInUse = spelledOut(goldens).filename() == kDefaultGoldens || holdsPictures(goldens);
  return isInUse ? scenesBeside(goldens) : std::vector<fs::path>{};
}

fs::path entryFor(const fs::path& goldens, const fs::path& suite) {
  const fs::path typed = spelledOut(suite);
  return (resolved(typed.parent_path()) / typed.filename()).lexically_proximate(resolved(goldens));
}

bool addToSuiteList(const fs::path& goldens, const fs::path& entry, const Ownership& ownership) {
  const fs::path file = goldens / kSuiteListName;
  if (printable(textOf(entry)) != textOf(entry))
    throw Error({file},
                fmt::format("cannot list {}, whose name is not plain UTF-8", textOf(entry)));
  const bool hasList = isSuiteList(file);
  // Opening the file first makes another run that adds to it wait until this one has.
  OutputFile output =
      (hasList ? Ownership::amended(file) : ownership.fresh(file, "rename that scene")).open();
  const bool isDeclared = readSuiteList(goldens).suites.has_value();
  std::vector<fs::path> entries;
  for (const fs::path& suite : suitesWithGoldensIn(goldens)) {
    if (isSamePlace(suite, goldens / entry)) return false;
    if (!isDeclared) entries.push_back(entryFor(goldens, suite));
  }
  entries.push_back(entry);
  output.write(
      isSuiteList(file)
          ? withEntries(contentOf(file), entries, file)
          : Json::object({{"version", kSuiteListVersion}, {"scenes", toJson(entries)}}).line());
  output.commit();
  return true;
}

}  // namespace gridcast::internal
