#include "testing/revisions/snapshot.hpp"

#include <fmt/format.h>

#include "base/core/error.hpp"
#include "base/core/text.hpp"
#include "imaging/codec/media_names.hpp"

namespace gridcast::internal {
namespace {

constexpr std::string_view kLinkMode = "120000";
constexpr std::string_view kSubmoduleMode = "160000";

std::string indexEntry(std::string_view id, const fs::path& path) {
  return fmt::format("100644 {}\t{}{}", id, textOf(path), '\0');
}

/// As git reads a name on a line.
std::string quotedLine(const fs::path& path) {
  const std::string text = replaceAll(replaceAll(textOf(path), "\\", "\\\\"), "\"", "\\\"");
  return '"' + replaceAll(text, "\n", "\\n") + "\"\n";
}

}  // namespace

/// "MODE TYPE ID\tPATH" from ls-tree, or "STATE MODE ID STAGE\tPATH" from ls-files.
struct Snapshot::Entry {
  std::string state;
  std::string mode;
  std::string id;
  fs::path path;

  static Entry parse(std::string_view line) {
    const std::size_t tab = line.find('\t');
    const std::vector<std::string_view> fields = split(line.substr(0, tab), ' ');
    const bool hasState = fields.size() > 3;
    return {std::string(hasState ? fields[0] : ""), std::string(fields.at(hasState ? 1 : 0)),
            std::string(fields.at(2)), pathOf(line.substr(tab + 1))};
  }
};

Snapshot::Snapshot(const Git& git, fs::path folder, const std::optional<Revision>& revision)
    : git_(git), folder_(std::move(folder)) {
  if (revision) readCommit(revision->commit);
  if (!revision) readWorkingTree();
}

std::optional<fs::path> Snapshot::sortIn(const Entry& entry) {
  if (entry.mode == kSubmoduleMode)
    throw Error({entry.path},
                "this is a submodule, whose files have their own history; run gridcast in it");
  if (entry.path.filename() == ".gitattributes" && !entry.id.empty())
    attributes_ += indexEntry(entry.id, entry.path);
  auto name = wayDown(folder_, entry.path);
  if (!name || name->empty()) return std::nullopt;
  if (isMediaName(*name)) return name;
  others_.insert(*name);
  return std::nullopt;
}

void Snapshot::readCommit(const std::string& commit) {
  std::vector<std::string> words{"ls-tree", "-r", "-z", commit, "--", pathspec()};
  for (const fs::path& above : upwardsFrom(folder_))
    words.push_back(textOf(above / ".gitattributes"));
  std::vector<fs::path> links;
  for (const std::string& line : git_.list(words, '\0')) {
    const Entry entry = Entry::parse(line);
    const auto name = sortIn(entry);
    if (name && entry.mode == kLinkMode) links.push_back(*name);
    if (name && entry.mode != kLinkMode) ids_[*name] = entry.id;
  }
  if (!links.empty()) followLinks(commit, links);
}

/// The answer for a link that is broken, or leads out of the repository, is "WHY SIZE" and then
/// that many bytes on a line.
void Snapshot::followLinks(const std::string& commit, const std::vector<fs::path>& links) {
  std::string questions;
  for (const fs::path& name : links) {
    if (textOf(name).find('\n') != std::string::npos)
      throw Error({folder_ / name}, "git cannot follow a link whose name has a line break");
    questions += fmt::format("{}:{}\n", commit, textOf(folder_ / name));
  }
  const std::string answers = git_.run(
      {"cat-file", "--follow-symlinks", "--batch-check=%(objecttype) %(objectname)"}, questions);
  std::size_t at = 0;
  for (const fs::path& name : links) {
    const std::string line = answers.substr(at, answers.find('\n', at) - at);
    at += line.size() + 1;
    const std::string rest = line.substr(line.find(' ') + 1);
    if (line.starts_with("blob ")) {
      ids_[name] = rest;
    } else {
      others_.insert(name);
      if (const auto size = parseNumber<std::size_t>(rest)) at += *size + 1;
    }
  }
}

/// The index knows the ids of the files that have not been touched, so only the others are read.
void Snapshot::readWorkingTree() {
  std::set<fs::path> touched;
  for (const std::string& path :
       git_.list({"diff-files", "--name-only", "-z", "--", pathspec()}, '\0'))
    touched.insert(pathOf(path));
  std::set<fs::path> unknown;
  for (const std::string& line :
       git_.list({"ls-files", "-s", "-v", "-z", "--", pathspec()}, '\0')) {
    const Entry entry = Entry::parse(line);
    const auto name = sortIn(entry);
    if (!name) continue;
    const bool isLeftOut = lowerCase(entry.state) == "s" && !isOccupied(git_.top() / entry.path);
    // In any other state than "H", git does not notice a change.
    const bool isKnown =
        entry.state == "H" && entry.mode != kLinkMode && !touched.contains(entry.path);
    if (isLeftOut || isKnown) ids_[*name] = entry.id;
    if (!isLeftOut) onDisk_.insert(*name);
    if (!isLeftOut && !isKnown) unknown.insert(*name);
  }
  for (const std::string& path :
       git_.list({"ls-files", "--others", "--exclude-standard", "-z", "--", pathspec()}, '\0')) {
    if (const auto name = sortIn({.path = pathOf(path)}))
      unknown.insert(*onDisk_.insert(*name).first);
  }
  hashFiles(unknown);
}

void Snapshot::hashFiles(const std::set<fs::path>& names) {
  std::vector<fs::path> present;
  std::string paths;
  for (const fs::path& name : names) {
    const fs::path file = git_.top() / folder_ / name;
    if (isPlainFile(file) && isWithin(git_.top(), file)) {
      present.push_back(name);
      paths += quotedLine(folder_ / name);
    } else if (isOccupied(file)) {
      others_.insert(name);
    }
  }
  if (present.empty()) return;
  const std::vector<std::string> ids = git_.list({"hash-object", "--stdin-paths"}, '\n', paths);
  for (std::size_t i = 0; i < present.size(); ++i) ids_[present[i]] = ids.at(i);
}

/// A checkout from an index of its own lets Git LFS fetch all that it lacks at once.
void Snapshot::extract(const std::vector<fs::path>& names) {
  std::string entries;
  for (const fs::path& name : names) {
    if (!onDisk_.contains(name)) entries += indexEntry(ids_.at(name), folder_ / name);
  }
  if (entries.empty()) return;
  const fs::path index = extracted_.path() / "index";
  git_.run({"update-index", "-z", "--index-info"}, attributes_ + entries, index);
  git_.run({"checkout-index", "--all", "--prefix=" + textOf(extracted_.path() / "files") + '/'}, "",
           index);
}

fs::path Snapshot::fileOf(const fs::path& name) const {
  return (onDisk_.contains(name) ? git_.top() : extracted_.path() / "files") / folder_ / name;
}

}  // namespace gridcast::internal
