#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "base/system/buffer.hpp"
#include "base/system/paths.hpp"

namespace gridcast::internal {

/// An open file or pipe.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_;
};

/// What messages call a file that is read.
std::string inputName(const fs::path& path);

/// Puts a descriptor that still fails in each closed standard stream, so no file gets its number.
void reserveStandardStreams();

/// Opens a file, or standard input.
Descriptor openToRead(const fs::path& path);

/// Waits until reading would not block. Throws an Error if the program is interrupted first.
void awaitInput(const Descriptor& file);

/// Waits for at least one byte, and returns the count: 0 at the end of the file.
std::size_t readAvailable(const Descriptor& file, std::span<std::uint8_t> bytes,
                          const fs::path& path);

/// Fills `bytes` unless the file ends first. Returns the count.
std::size_t readSome(const Descriptor& file, std::span<std::uint8_t> bytes, const fs::path& path);

/// Refuses a file of more than `limit` bytes, if it can before reading it.
Buffer readFile(const fs::path& path, std::size_t limit);

/// Adds to the end of a file, which is created if it is missing.
void appendToFile(const fs::path& path, std::string_view bytes);

enum class StandardStream { Output = 1, Error = 2 };

[[nodiscard]] bool isTerminal(StandardStream stream);

/// False if not all could be written; errno then says why.
[[nodiscard]] bool writeAll(int descriptor, std::string_view bytes);
[[nodiscard]] inline bool writeAll(StandardStream stream, std::string_view bytes) {
  return writeAll(static_cast<int>(stream), bytes);
}

/// Throws an Error about `file` that ends with the system's words for errno.
[[noreturn]] void failWithErrno(const std::string& file, std::string_view action);

/// Up to `count` bytes of a regular file; none if it is anything else or cannot be read.
std::string readStart(const fs::path& path, std::size_t count);
std::string readEnd(const fs::path& path, std::size_t count);

/// Throws an Error if the file is there and cannot be deleted.
void removeFile(const fs::path& path);
void removeFolderIfEmpty(const fs::path& folder);
void createFolders(const fs::path& folder);

/// Open to read and write. It is gone once it is closed.
Descriptor createNamelessFile(const fs::path& folder);

enum class Locking { Exclusive, Shared };

/// Waits for the folder's lock, and holds it until the result is closed. Where the folder is
/// missing, or its file system has no such locks, it does not wait.
[[nodiscard]] Descriptor lockFolder(const fs::path& folder, Locking locking = Locking::Exclusive);

}  // namespace gridcast::internal
