#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/core/path_text.hpp"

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

/// The same for all names of one file; nothing if there is no such file.
using FileIdentity = std::pair<std::uint64_t, std::uint64_t>;
std::optional<FileIdentity> identityOf(const fs::path& path);

/// Whether both exist and are one file or folder.
bool isSameFile(const fs::path& a, const fs::path& b);

// None of these follows a link that is the path's last part, except `isFolder`.
bool isOccupied(const fs::path& path);
bool isLink(const fs::path& path);
bool isBrokenLink(const fs::path& path);
bool isFolder(const fs::path& path);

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

/// `Skip` also passes over folders that may not be listed.
enum class FolderLinks { Follow, Skip };

/// The regular files and broken links in a folder and its subfolders, relative to it and sorted.
/// Names that begin with one of the characters in `skipped` are left out, as is all below them.
/// So are the "._" files that macOS leaves beside real ones, the ".#" locks of Emacs, and the
/// files that gridcast has not finished writing.
std::vector<fs::path> filesUnder(const fs::path& folder, FolderLinks links,
                                 std::string_view skipped = "");

}  // namespace gridcast::internal
