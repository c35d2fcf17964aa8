#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <system_error>
#include <vector>

#include "base/core/path_text.hpp"
#include "base/system/descriptor.hpp"
#include "base/system/file_status.hpp"

// What the rest of this folder needs of an operating system. posix/ and windows/ each define all of
// it, and also what machine.hpp, shell.hpp and startup.hpp declare, unless it has a file here.
namespace gridcast::internal::native {

// Names.

/// Why no file can have this path, if none can.
std::error_code checkName(const fs::path& path);

/// Where a path that has a root starts, in its one spelling.
fs::path rootOf(const fs::path& path);

/// The last part of `path` as its folder lists it, or as it is if there is no such file.
fs::path storedName(const fs::path& path);

/// The same for all names that the system takes for one.
std::string folded(std::string_view name);

/// Whether it names standard output, or any stream, by its spelling alone.
bool namesStandardOutput(const fs::path& path);
bool namesStream(const fs::path& path);

bool matchesGlob(const std::string& glob, const std::string& name);

// Folders and their entries.

enum class Links { Follow, Keep };
FileStatus statusOf(const fs::path& path, Links links);
std::optional<fs::path> targetOfLink(const fs::path& path);

struct Entry {
  fs::path name;
  FileType type;
};
std::vector<Entry> list(const fs::path& folder, std::error_code& error);

std::error_code createFolders(const fs::path& folder);
fs::path createPrivateFolder(const fs::path& parent, std::error_code& error);
fs::path folderForTemporaries();

/// These three act on a link itself. A missing file is no error to `removeFile`.
std::error_code removeFile(const fs::path& path);
std::error_code copyFile(const fs::path& from, const fs::path& to);
std::error_code replaceFile(const fs::path& from, const fs::path& to);

void removeFolderIfEmpty(const fs::path& folder);

/// As much as can be deleted. It follows no link.
void removeTree(const fs::path& folder);

/// Gives a file the permissions of the plain file that it is about to replace.
void inheritPermissions(const fs::path& file, const fs::path& replaced);

// Open files.

enum class Access { Read, Append, AppendOrCreate };
Descriptor open(const fs::path& path, Access access, std::error_code& error);
Descriptor duplicate(StandardStream stream, std::error_code& error);

/// Open to read and write, and gone once it is closed. It lies in `folder` if it can be unseen
/// there.
Descriptor createNameless(const fs::path& folder, std::error_code& error);

/// The same, but `giveName` can keep it. None if that cannot be had, or many files are open.
Descriptor createNameable(const fs::path& folder);
bool giveName(const Descriptor& file, const fs::path& name);

/// Waits until no other process or thread has this path open in this way, and then opens it empty.
Descriptor openAlone(const fs::path& path, std::error_code& error);

/// Lets the next program that we start write such a file. The result keeps `openAlone` waiting in
/// its place.
Descriptor lend(Descriptor file, const fs::path& path, std::error_code& error);

Descriptor lockFolder(const fs::path& folder, Locking locking, std::error_code& error);

FileStatus statusOf(const Descriptor& file);
bool isTerminal(StandardStream stream);

/// These wait for at least one byte, and return 0 at the end. The second throws an Error if the
/// program is interrupted first.
std::size_t read(const Descriptor& file, std::span<std::uint8_t> bytes, std::error_code& error);
std::size_t readUnlessInterrupted(const Descriptor& file, std::span<std::uint8_t> bytes,
                                  std::error_code& error);

/// Up to `count` bytes of a plain file.
std::string readAt(const Descriptor& file, std::uint64_t offset, std::size_t count,
                   std::error_code& error);

/// All of the bytes, behind those written before.
std::error_code write(const Descriptor& file, std::string_view bytes);
std::error_code write(StandardStream stream, std::string_view bytes);

/// Network file systems report a full disk only on close. This asks, and leaves the file open.
std::error_code confirmWritten(const Descriptor& file);

std::error_code rewind(const Descriptor& file);

// Other programs.

struct Pipe {
  Descriptor readEnd;
  Descriptor writeEnd;
};
Pipe createPipe(std::error_code& error);

struct Launch {
  std::vector<std::string> command;
  std::array<const Descriptor*, 3> streams;  ///< By StandardStream.
  std::vector<std::string> variables;        ///< "NAME=VALUE", in place of ours of those names.
};

/// A running program. When this is destroyed, it is killed with all that it has started.
class Child {
 public:
  Child() = default;
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  virtual ~Child() = default;

  /// Waits for a moment. Nothing while it runs; then how it failed, which is empty if it did not.
  virtual std::optional<std::string> awaitEnd(std::error_code& error) = 0;
};
std::unique_ptr<Child> start(const Launch& launch, std::error_code& error);

/// Starts a program that may outlive this one, with no input or output.
std::error_code startAndLeave(const std::vector<std::string>& command);

/// What shows an address when that is added to it. Empty if there is no desktop.
std::vector<std::string> browserCommand();

// This program.

/// The first request to stop calls `note` with a number above 0. A second ends the program.
void catchInterrupts(void (*note)(int));

/// Ends the program as that request would have.
void endByInterrupt(int number);

/// Nobody waits for its end. Throws if the system allows no more threads.
void startThread(std::function<void()> work);

/// Calls `renew` in a child that is a copy of this process.
void afterFork(void (*renew)());

void preferHugePages(std::span<std::uint8_t> memory);

}  // namespace gridcast::internal::native
