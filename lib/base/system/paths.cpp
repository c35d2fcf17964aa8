#include "base/system/paths.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/core/error.hpp"
#include "base/core/hash.hpp"
#include "base/core/text.hpp"
#include "base/system/native.hpp"

namespace gridcast::internal {
namespace {

fs::path stepDown(const fs::path& folder, const fs::path& part) {
  // On Windows, `/` would take a part such as "a:b" for a drive.
  fs::path next = (folder / "") += part;
  const fs::path stored = native::storedName(next);
  return stored == next.filename() ? next : folder / stored;
}

/// Follows `path` from `at`, which is resolved already. In a loop of links, it stops on a link.
/// `fs::weakly_canonical` would stop following links at the first part that does not exist.
fs::path follow(fs::path at, const fs::path& path, int& linksLeft) {
  if (path.has_root_path()) at = native::rootOf(path);
  for (const fs::path& part : path.relative_path()) {
    if (part.empty() || part == ".") continue;
    const fs::path next = part == ".." ? at.parent_path() : stepDown(at, part);
    const std::optional<fs::path> target = native::targetOfLink(next);
    at = !target || linksLeft-- <= 0 ? next : follow(at, *target, linksLeft);
  }
  return at;
}

}  // namespace

bool isStandardOutput(const fs::path& path) {
  return isStandardStream(path) || native::namesStandardOutput(path);
}

bool isStream(const fs::path& path) {
  return isStandardStream(path) || native::namesStream(path) ||
         statusOf(path).type == FileType::Other;
}

fs::path resolved(const fs::path& path) {
  int linksLeft = 40;  // As many as Linux follows.
  return follow(path.has_root_path() ? fs::path() : fs::current_path(), path, linksLeft);
}

fs::path spelledOut(const fs::path& path) {
  fs::path result = path.has_root_path() ? native::rootOf(path) : fs::current_path();
  for (const fs::path& part : path.relative_path()) {
    if (!part.empty() && part != ".")
      result = part == ".." ? resolved(result / part) : stepDown(result, part);
  }
  return result;
}

fs::path shortened(const fs::path& absolute, const fs::path& base) {
  const fs::path way = wayDown(base, absolute).value_or(absolute);
  return way.empty() ? "." : way;
}

std::vector<fs::path> upwardsFrom(fs::path path) {
  std::vector<fs::path> paths{path};
  while (path.has_relative_path()) paths.push_back(path = path.parent_path());
  return paths;
}

FileStatus statusOf(const fs::path& path) { return native::statusOf(path, native::Links::Follow); }

FileStatus statusOf(StandardStream stream) {
  std::error_code closed;
  return native::statusOf(native::duplicate(stream, closed));
}

std::optional<FileIdentity> identityOf(const fs::path& path) {
  const FileStatus status = statusOf(path);
  return status.exists() ? std::optional(status.identity) : std::nullopt;
}

bool isSameFile(const fs::path& a, const fs::path& b) {
  const std::optional<FileIdentity> identity = identityOf(a);
  return identity && identity == identityOf(b);
}

std::string keyOfPlace(const fs::path& path) { return keyOfName(textOf(resolved(path))); }

std::string keyOfName(std::string_view name) { return native::folded(name); }

void refuseImpossibleName(const fs::path& path) {
  if (const std::error_code error = native::checkName(path)) throw Error({path}, error.message());
}

void refuseOtherSpelling(const fs::path& folder, const fs::path& name) {
  fs::path way = folder;
  for (const fs::path& part : name) {
    const fs::path stored = native::storedName(way / part);
    if (stored != (way / part).filename()) {
      throw Error({way / part},
                  fmt::format("this system takes that for {}, but others would not; rename one of "
                              "the two",
                              textOf(way / stored)));
    }
    way /= part;
  }
}

bool isWholePath(const fs::path& path) {
  const std::string text = textOf(path);
  const bool hasDrive = text.find(":/") == 1 && text.front() >= 'A' && text.front() <= 'Z';
  return hasDrive || path.has_root_path();
}

bool isOccupied(const fs::path& path) {
  return native::statusOf(path, native::Links::Keep).exists();
}

bool isMissing(const fs::path& path) {
  return native::statusOf(path, native::Links::Keep).type == FileType::Missing;
}

bool isLink(const fs::path& path) {
  return native::statusOf(path, native::Links::Keep).type == FileType::Link;
}

bool isBrokenLink(const fs::path& path) { return isOccupied(path) && !identityOf(path); }

bool isFolder(const fs::path& path) { return statusOf(path).type == FileType::Folder; }

bool isPlainFile(const fs::path& path) { return statusOf(path).type == FileType::Plain; }

fs::path targetOfLink(const fs::path& link) { return native::targetOfLink(link).value_or(""); }

std::optional<fs::path> wayDown(const fs::path& folder, const fs::path& path) {
  const fs::path way = path.lexically_relative(folder);
  if (way.empty() || *way.begin() == "..") return std::nullopt;
  return way == "." ? fs::path() : way;
}

bool isWithin(const fs::path& folder, const fs::path& path) {
  const fs::path top = pathOf(keyOfPlace(folder));
  const auto way = wayDown(top, pathOf(keyOfPlace(path)));
  if (!way) return false;
  // A link that could not be followed, as to a network folder on Windows, may lead anywhere.
  const std::vector<fs::path> steps = upwardsFrom(*way);
  return std::none_of(steps.begin(), steps.end(), [&](const fs::path& step) {
    return !step.empty() && isLink(top / step) && statusOf(top / step).exists();
  });
}

bool matchesGlob(const std::string& glob, const std::string& name) {
  return native::matchesGlob(glob, name);
}

std::string extensionOf(const fs::path& path) { return lowerCase(textOf(path.extension())); }

std::string fittedName(std::string_view name, std::size_t bytes) {
  if (name.size() <= bytes) return std::string(name);
  std::uint64_t hash = 0;
  for (const unsigned char byte : name) hash = scramble(hash + byte);
  const std::string tail = fmt::format("~{:016x}", hash);
  return std::string(cutShort(name, bytes - tail.size())) + tail;
}

}  // namespace gridcast::internal
