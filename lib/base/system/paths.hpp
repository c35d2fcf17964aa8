#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/core/path_text.hpp"
#include "base/system/descriptor.hpp"
#include "base/system/file_status.hpp"

// Which file a path means, however it is spelled.
namespace gridcast::internal {

/// The path "-" stands for standard input or output.
inline bool isStandardStream(const fs::path& path) { return path == "-"; }

/// Whether an output goes to standard output: "-", /dev/stdout and the like.
bool isStandardOutput(const fs::path& path);

/// Whether an output is written as it comes and never replaced: a pipe, a device or an open file.
bool isStream(const fs::path& path);

/// The absolute path, free of links and dots, that `path` leads to once any missing folders on the
/// way are created.
fs::path resolved(const fs::path& path);

/// Absolute and free of dots, with its links as they were typed unless a ".." follows one.
fs::path spelledOut(const fs::path& path);

/// The same place, relative to `base` if it lies below that.
fs::path shortened(const fs::path& absolute, const fs::path& base = fs::current_path());

/// `path` and the folders above it, nearest first, by their spelling.
std::vector<fs::path> upwardsFrom(fs::path path);

/// Of the file that the path leads to, or that the stream is.
FileStatus statusOf(const fs::path& path);
FileStatus statusOf(StandardStream stream);

/// Nothing if there is no such file.
std::optional<FileIdentity> identityOf(const fs::path& path);

/// Whether both exist and are one file or folder.
bool isSameFile(const fs::path& a, const fs::path& b);

/// The same for all paths that lead to one place, whether or not a file is there yet.
std::string keyOfPlace(const fs::path& path);
inline bool isSamePlace(const fs::path& a, const fs::path& b) {
  return keyOfPlace(a) == keyOfPlace(b);
}

/// The same for names that this system takes for one, as Windows does whatever their letter case.
std::string keyOfName(std::string_view name);

/// Throws an Error if the system has no way to store a file under this path.
void refuseImpossibleName(const fs::path& path);

/// Throws an Error if `name` reaches a file in `folder` only because letter case is ignored.
void refuseOtherSpelling(const fs::path& folder, const fs::path& name);

/// Whether a stored path was a whole one on the system that stored it, whichever that was.
bool isWholePath(const fs::path& path);

// None of these follows a link that is the path's last part, except `isFolder` and `isPlainFile`.
bool isOccupied(const fs::path& path);
bool isMissing(const fs::path& path);  ///< Not true of a file that cannot be looked at.
bool isLink(const fs::path& path);
bool isBrokenLink(const fs::path& path);
bool isFolder(const fs::path& path);
bool isPlainFile(const fs::path& path);

/// As it is written in the link. Empty if `link` is none.
fs::path targetOfLink(const fs::path& link);

/// The way down from `folder` to `path`, going by their spelling alone. It is empty if they are
/// equal, and nothing if `path` lies elsewhere.
std::optional<fs::path> wayDown(const fs::path& folder, const fs::path& path);

/// Whether `path` is `folder` or lies below it, once links are followed.
bool isWithin(const fs::path& folder, const fs::path& path);

/// As a shell matches, except that `*` also matches slashes and leading dots.
bool matchesGlob(const std::string& glob, const std::string& name);

/// In lower case, with the dot.
std::string extensionOf(const fs::path& path);

/// `name` if it has at most so many bytes, or else its start and a hash of it all.
std::string fittedName(std::string_view name, std::size_t bytes);

/// The subfolder in which a Transaction's files wait.
constexpr std::string_view kStagingName = ".gridcast-staging";

/// All that a folder holds, in no order.
std::vector<fs::path> namesIn(const fs::path& folder, std::error_code& error);

/// `Skip` also passes over folders that may not be listed.
enum class FolderLinks { Follow, Skip };

/// The regular files and broken links in a folder and its subfolders, relative to it and sorted.
/// Names that begin with one of the characters in `skipped` are left out, as is all below them.
/// So are the "._" files that macOS leaves beside real ones, the ".#" locks of Emacs, and the
/// files that gridcast has not finished writing.
std::vector<fs::path> filesUnder(const fs::path& folder, FolderLinks links,
                                 std::string_view skipped = "");

}  // namespace gridcast::internal
