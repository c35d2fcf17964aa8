#include "testing/revisions/revision_range.hpp"

#include <fmt/format.h>

#include "base/core/error.hpp"
#include "base/core/text.hpp"
#include "base/system/shell.hpp"

namespace gridcast::internal {
namespace {

enum class History { Tip, All };

bool isHexadecimal(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

/// The name reaches git as input, so it cannot be taken for an option.
std::optional<std::string> commitOf(const Git& git, const std::string& name) {
  const std::vector<std::string> lines =
      git.list({"cat-file", "--batch-check=%(objectname)"}, '\n', name + "^{commit}\n");
  return isHexadecimal(lines.at(0)) ? std::optional(lines[0]) : std::nullopt;
}

/// What `git fetch` needs, after its remote, to give the clone this name.
std::string refspecFor(const std::string& name, const std::string& remote) {
  constexpr std::size_t kLeastWholeHash = 40;
  constexpr std::size_t kLeastShortHash = 7;
  if (isHexadecimal(name) && name.size() >= kLeastWholeHash) return name;
  if (isHexadecimal(name) && name.size() >= kLeastShortHash)
    return fmt::format("+refs/heads/*:refs/remotes/{}/*", remote);
  if (!name.starts_with(remote + '/')) return name + ':' + name;
  return fmt::format("{}:refs/remotes/{}", name.substr(remote.size() + 1), name);
}

[[noreturn]] void refuseUnknown(const Git& git, const std::string& revision, History history) {
  const std::string name = revision.substr(0, revision.find_first_of("~^"));
  const std::vector<std::string> remotes = git.list({"remote"}, '\n');
  std::string remote = hasItem(remotes, "origin") || remotes.empty() ? "origin" : remotes[0];
  if (const std::string start = name.substr(0, name.find('/')); hasItem(remotes, start))
    remote = start;
  const std::string lack = "there is no commit " + inQuotes(revision);
  const bool hasName = commitOf(git, name).has_value();
  if (!hasName && commitOf(git, remote + '/' + revision))
    throw Error(fmt::format("{}, but there is {}", lack, inQuotes(remote + '/' + revision)));
  if (!git.isShallow()) throw Error(lack + " in this repository");

  const std::string refspec = refspecFor(name, remote);
  const bool needsAll = history == History::All || name != revision || refspec.starts_with('+');
  std::vector<std::string> fetch{"git", "fetch", needsAll ? "--unshallow" : "--depth=1", remote};
  std::string ofTag;
  if (!hasName && refspec == name + ':' + name)
    ofTag = fmt::format("  or, for a tag: {} tag {}", shellCommand(fetch), shellCommand({name}));
  if (!hasName) fetch.push_back(refspec);
  throw Error(fmt::format("{} in this shallow clone; fetch it with: {}{}", lack,
                          shellCommand(fetch), ofTag));
}

Revision findRevision(const Git& git, std::string name, History history) {
  if (name.empty()) name = "HEAD";
  if (name.starts_with('-') || printable(name) != name)
    throw Error(fmt::format("found {}; expected a revision, such as main", inQuotes(name)));
  if (const auto commit = commitOf(git, name)) return {name, *commit};
  refuseUnknown(git, name, history);
}

Revision mergeBase(const Git& git, const Revision& a, const Revision& b) {
  try {
    return {"the merge base with " + a.name,
            git.list({"merge-base", a.commit, b.commit}, '\n').at(0)};
  } catch (const Error&) {
    throw Error(fmt::format(
        "{} and {} have no commit in common{}", inQuotes(a.name), inQuotes(b.name),
        git.isShallow() ? " in this shallow clone; fetch it with: git fetch --unshallow" : ""));
  }
}

}  // namespace

RevisionRange findRevisions(const Git& git, const std::string& text) {
  if (text.empty()) throw Error("the value is missing");
  const std::size_t dots = text.find("..");
  if (dots == std::string::npos) return {findRevision(git, text, History::Tip)};
  const bool hasThreeDots = text.compare(dots, 3, "...") == 0;
  const History history = hasThreeDots ? History::All : History::Tip;
  const Revision before = findRevision(git, text.substr(0, dots), history);
  const Revision after = findRevision(git, text.substr(dots + (hasThreeDots ? 3 : 2)), history);
  return {hasThreeDots ? mergeBase(git, before, after) : before, after};
}

}  // namespace gridcast::internal
