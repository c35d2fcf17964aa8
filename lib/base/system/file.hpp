#pragma once

#include <span>
#include <string>
#include <string_view>
#include <system_error>

#include "base/core/error.hpp"
#include "base/system/buffer.hpp"
#include "base/system/descriptor.hpp"
#include "base/system/paths.hpp"

namespace gridcast::internal {

/// What messages call a file that is read.
std::string inputName(const fs::path& path);

/// Opens a file, or standard input.
Descriptor openToRead(const fs::path& path);

/// Waits for at least one byte, and returns the count: 0 at the end of the file. Throws an Error if
/// the program is interrupted first.
std::size_t readAvailable(const Descriptor& file, std::span<std::uint8_t> bytes,
                          const fs::path& path);

/// Fills `bytes` unless the file ends first. Returns the count.
std::size_t readSome(const Descriptor& file, std::span<std::uint8_t> bytes, const fs::path& path);

/// Refuses a file of more than `limit` bytes, if it can before reading it.
Buffer readFile(const fs::path& path, std::size_t limit);

/// Adds to the end of a file, which is created if it is missing.
void appendToFile(const fs::path& path, std::string_view bytes);

[[nodiscard]] bool isTerminal(StandardStream stream);

[[nodiscard]] std::error_code writeAll(StandardStream stream, std::string_view bytes);

/// If there is an error, throws an Error that ends with the system's words for it.
void failIf(std::error_code error, const Location& where, std::string_view action);

/// Up to `count` bytes of a regular file; none if it is anything else or cannot be read.
std::string readStart(const fs::path& path, std::size_t count);
std::string readEnd(const fs::path& path, std::size_t count);
std::string readEnd(const Descriptor& file, std::size_t count);

/// Throws an Error about `path` unless the file has all these bytes.
std::string readExactly(const Descriptor& file, std::uint64_t offset, std::size_t count,
                        const fs::path& path);

/// Throws an Error if the file is there and cannot be deleted.
void removeFile(const fs::path& path);
void removeFolderIfEmpty(const fs::path& folder);
void createFolders(const fs::path& folder);

/// Open to read and write. It is gone once it is closed.
Descriptor createNamelessFile(const fs::path& folder);

/// Waits for the folder's lock, and holds it until the result is closed. Where the folder is
/// missing, or its file system has no such locks, it does not wait.
[[nodiscard]] Descriptor lockFolder(const fs::path& folder, Locking locking = Locking::Exclusive);

}  // namespace gridcast::internal
