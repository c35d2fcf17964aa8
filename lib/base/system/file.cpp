#include "base/system/file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/system/native.hpp"

namespace gridcast::internal {
namespace {

/// None if it is anything else or cannot be read.
Descriptor openIfPlain(const fs::path& path) {
  std::error_code ignored;
  return isPlainFile(path) ? native::open(path, native::Access::Read, ignored) : Descriptor();
}

}  // namespace

void failIf(std::error_code error, const Location& where, std::string_view action) {
  if (error) throw Error(where, fmt::format("cannot {}: {}", action, error.message()));
}

std::string inputName(const fs::path& path) {
  return isStandardStream(path) ? "standard input" : textOf(path);
}

Descriptor openToRead(const fs::path& path) {
  std::error_code error;
  Descriptor file = isStandardStream(path) ? native::duplicate(StandardStream::Input, error)
                                           : native::open(path, native::Access::Read, error);
  failIf(error, inputName(path), "read");
  return file;
}

std::size_t readAvailable(const Descriptor& file, std::span<std::uint8_t> bytes,
                          const fs::path& path) {
  std::error_code error;
  const std::size_t count = native::readUnlessInterrupted(file, bytes, error);
  failIf(error, inputName(path), "read");
  return count;
}

std::size_t readSome(const Descriptor& file, std::span<std::uint8_t> bytes, const fs::path& path) {
  std::error_code error;
  std::size_t done = 0;
  while (done < bytes.size()) {
    const std::size_t count = native::read(file, bytes.subspan(done), error);
    if (count == 0) break;
    done += count;
  }
  failIf(error, inputName(path), "read");
  return done;
}

Buffer readFile(const fs::path& path, std::size_t limit) {
  const Descriptor file = openToRead(path);
  Buffer bytes;
  std::size_t size = 0;
  // A pipe has no size, so grow until a read comes back short.
  for (std::size_t known = native::statusOf(file).size; known <= limit; known = size) {
    Buffer larger(std::min(limit, known + size + 4096) + 1);
    std::copy_n(bytes.data(), size, larger.data());
    bytes = std::move(larger);
    size += readSome(file, {bytes.data() + size, bytes.size() - size}, path);
    if (size < bytes.size()) {
      bytes.reset(size);
      return bytes;
    }
  }
  throw Error({inputName(path)}, fmt::format("larger than the limit of {} MiB", (limit + 1) >> 20));
}

std::error_code writeAll(StandardStream stream, std::string_view bytes) {
  return native::write(stream, bytes);
}

std::string readStart(const fs::path& path, std::size_t count) {
  std::error_code ignored;
  const Descriptor file = openIfPlain(path);
  return file ? native::readAt(file, 0, count, ignored) : "";
}

std::string readEnd(const fs::path& path, std::size_t count) {
  const Descriptor file = openIfPlain(path);
  return file ? readEnd(file, count) : "";
}

std::string readEnd(const Descriptor& file, std::size_t count) {
  std::error_code ignored;
  const std::uint64_t size = native::statusOf(file).size;
  return native::readAt(file, size - std::min<std::uint64_t>(count, size), count, ignored);
}

std::string readExactly(const Descriptor& file, std::uint64_t offset, std::size_t count,
                        const fs::path& path) {
  std::error_code error;
  std::string bytes = native::readAt(file, offset, count, error);
  if (!error && bytes.size() != count) error = std::make_error_code(std::errc::io_error);
  failIf(error, path, "read");
  return bytes;
}

void appendToFile(const fs::path& path, std::string_view bytes) {
  std::error_code error;
  const Descriptor file = native::open(path, native::Access::AppendOrCreate, error);
  if (!error) error = native::write(file, bytes);
  if (!error) error = native::confirmWritten(file);
  failIf(error, path, "write");
}

bool isTerminal(StandardStream stream) { return native::isTerminal(stream); }

void removeFile(const fs::path& path) { failIf(native::removeFile(path), path, "delete"); }

void removeFolderIfEmpty(const fs::path& folder) { native::removeFolderIfEmpty(folder); }

void createFolders(const fs::path& folder) {
  if (!folder.empty()) failIf(native::createFolders(folder), folder, "create the folder");
}

Descriptor createNamelessFile(const fs::path& folder) {
  std::error_code error;
  Descriptor file = native::createNameless(folder, error);
  failIf(error, folder, "write");
  return file;
}

Descriptor lockFolder(const fs::path& folder, Locking locking) {
  std::error_code error;
  Descriptor lock = native::lockFolder(folder, locking, error);
  failIf(error, folder, "lock");
  return lock;
}

}  // namespace gridcast::internal
