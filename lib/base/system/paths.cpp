#include "base/system/paths.hpp"

#include <fmt/format.h>
#include <fnmatch.h>
#include <sys/stat.h>

#include <algorithm>

#include "base/core/error.hpp"
#include "base/core/hash.hpp"
#include "base/core/text.hpp"

namespace gridcast::internal {
namespace {

/// Follows `path` from `at`, which is resolved already. In a loop of links, it stops on a link.
/// `fs::weakly_canonical` would stop following links at the first part that does not exist.
fs::path follow(fs::path at, const fs::path& path, int& linksLeft) {
  for (const fs::path& part : path) {
    if (part.empty() || part == ".") continue;
    const fs::path next = part == ".." ? at.parent_path() : at / part;
    std::error_code notALink;
    const fs::path target = fs::read_symlink(next, notALink);
    at = notALink || linksLeft-- <= 0 ? next : follow(at, target, linksLeft);
  }
  return at;
}

bool isOpenFile(const fs::path& path) {
  return path == "/dev/stdout" || path == "/dev/stderr" || path.parent_path() == "/dev/fd" ||
         path.parent_path() == "/proc/self/fd";
}

bool isPassedOver(const std::string& name, std::string_view skipped) {
  return name.starts_with("._") || name.starts_with(".#") || name == kStagingName ||
         (name.starts_with('.') && name.ends_with(".part")) ||
         skipped.find(name.front()) != std::string_view::npos;
}

}  // namespace

bool isStandardOutput(const fs::path& path) {
  return isStandardStream(path) ||
         (isOpenFile(path) && (path.filename() == "stdout" || path.filename() == "1"));
}

bool isStream(const fs::path& path) {
  std::error_code error;
  return isStandardStream(path) || isOpenFile(path) || fs::is_other(path, error);
}

fs::path resolved(const fs::path& path) {
  int linksLeft = 40;  // As many as Linux follows.
  return follow(path.is_absolute() ? fs::path() : fs::current_path(), path, linksLeft);
}

fs::path spelledOut(const fs::path& path) {
  fs::path result = path.is_absolute() ? fs::path() : fs::current_path();
  for (const fs::path& part : path) {
    if (!part.empty() && part != ".")
      result = part == ".." ? resolved(result / part) : result / part;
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

std::optional<FileIdentity> identityOf(const fs::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return FileIdentity{status.st_dev, status.st_ino};
}

bool isSameFile(const fs::path& a, const fs::path& b) {
  std::error_code missing;
  return fs::equivalent(a, b, missing);
}

bool isOccupied(const fs::path& path) {
  std::error_code error;
  return fs::exists(fs::symlink_status(path, error));
}

bool isLink(const fs::path& path) {
  std::error_code error;
  return fs::is_symlink(path, error);
}

bool isBrokenLink(const fs::path& path) { return isOccupied(path) && !identityOf(path); }

bool isFolder(const fs::path& path) {
  std::error_code error;
  return fs::is_directory(path, error);
}

std::optional<fs::path> wayDown(const fs::path& folder, const fs::path& path) {
  const fs::path way = path.lexically_relative(folder);
  if (way.empty() || *way.begin() == "..") return std::nullopt;
  return way == "." ? fs::path() : way;
}

bool isWithin(const fs::path& folder, const fs::path& path) {
  return wayDown(resolved(folder), resolved(path)).has_value();
}

bool matchesGlob(const std::string& glob, const std::string& name) {
  return fnmatch(glob.c_str(), name.c_str(), 0) == 0;
}

std::string extensionOf(const fs::path& path) { return lowerCase(textOf(path.extension())); }

std::string fittedName(std::string_view name, std::size_t bytes) {
  if (name.size() <= bytes) return std::string(name);
  std::uint64_t hash = 0;
  for (const unsigned char byte : name) hash = scramble(hash + byte);
  const std::string tail = fmt::format("~{:016x}", hash);
  return std::string(cutShort(name, bytes - tail.size())) + tail;
}

std::vector<fs::path> filesUnder(const fs::path& folder, FolderLinks links,
                                 std::string_view skipped) {
  std::vector<fs::path> files;
  std::vector above{identityOf(folder)};
  std::error_code error;
  const auto options = links == FolderLinks::Follow
                           ? fs::directory_options::follow_directory_symlink
                           : fs::directory_options::skip_permission_denied;
  for (fs::recursive_directory_iterator entry(folder, options, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code brokenLink;
    above.resize(entry.depth() + 1);
    if (isPassedOver(textOf(entry->path().filename()), skipped)) {
      entry.disable_recursion_pending();
    } else if (entry->is_directory(brokenLink)) {
      const auto identity = identityOf(entry->path());
      const bool isLoop = std::find(above.begin(), above.end(), identity) != above.end();
      if (isLoop) entry.disable_recursion_pending();
      above.push_back(identity);
    } else if (entry->is_regular_file(brokenLink) || !entry->exists(brokenLink)) {
      entry.disable_recursion_pending();  // Or a loop of links would end the listing.
      files.push_back(entry->path().lexically_relative(folder));
    }
  }
  if (error) throw Error({folder}, "cannot list the folder: " + error.message());
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace gridcast::internal
