#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/buffer.hpp"

namespace gridcast {

namespace fs = std::filesystem;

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

/// The path "-" stands for standard input or output.
inline bool isStandardStream(const fs::path& path) { return path == "-"; }

/// What messages call a file that is read.
std::string inputName(const fs::path& path);

/// Plugs any closed standard stream with one that still fails, so that no file takes its number.
void reserveStandardStreams();

/// Opens a file, or standard input.
Descriptor openToRead(const fs::path& path);

/// Fills `bytes` unless the file ends first. Returns the count.
std::size_t readSome(const Descriptor& file, std::span<std::uint8_t> bytes, const fs::path& path);

/// Refuses a file of more than `limit` bytes, if it can before reading it.
Buffer readFile(const fs::path& path, std::size_t limit);

/// False if not all could be written; errno then says why.
[[nodiscard]] bool writeAll(int descriptor, std::string_view bytes);

/// Throws an Error about `file` that ends with the system's words for errno.
[[noreturn]] void failWithErrno(const std::string& file, std::string_view action);

/// Throws if writing `output` would destroy one of `inputs`.
void refuseToOverwrite(const fs::path& output, std::span<const fs::path> inputs);

/// The same for all names of one file; nothing if there is no such file.
using FileIdentity = std::pair<std::uint64_t, std::uint64_t>;
std::optional<FileIdentity> identityOf(const fs::path& path);

/// Whether `path` is `folder` or lies below it, once links are followed.
bool isWithin(const fs::path& folder, const fs::path& path);

/// In lower case, with the dot.
std::string extensionOf(const fs::path& path);

enum class FolderLinks { Follow, Skip };

/// The regular files in a folder and its subfolders, relative to it and sorted. Names that begin
/// with one of the characters in `skipped` are left out, as is all below them.
std::vector<fs::path> filesUnder(const fs::path& folder, FolderLinks links,
                                 std::string_view skipped = "");

}  // namespace gridcast
