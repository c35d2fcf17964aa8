#include "base/system/file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include "base/core/error.hpp"
#include "base/system/interrupt.hpp"

namespace gridcast::internal {

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

void failWithErrno(const std::string& file, std::string_view action) {
  throw Error({file}, fmt::format("cannot {}: {}", action, std::generic_category().message(errno)));
}

std::string inputName(const fs::path& path) {
  return isStandardStream(path) ? "standard input" : textOf(path);
}

void reserveStandardStreams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

Descriptor openToRead(const fs::path& path) {
  Descriptor file(isStandardStream(path) ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                         : open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) failWithErrno(inputName(path), "read");
  return file;
}

void awaitInput(const Descriptor& file) {
  // A signal that came just before the wait began would not end it, so the wait has a timeout.
  constexpr int kTimeoutInMs = 100;
  pollfd request{file.get(), POLLIN, 0};
  for (bool isReady = false; !isReady; stopIfInterrupted())
    isReady = poll(&request, 1, kTimeoutInMs) != 0;
}

std::size_t readAvailable(const Descriptor& file, std::span<std::uint8_t> bytes,
                          const fs::path& path) {
  const ssize_t count = read(file.get(), bytes.data(), bytes.size());
  if (count < 0) failWithErrno(inputName(path), "read");
  return static_cast<std::size_t>(count);
}

std::size_t readSome(const Descriptor& file, std::span<std::uint8_t> bytes, const fs::path& path) {
  std::size_t done = 0;
  while (done < bytes.size()) {
    const std::size_t count = readAvailable(file, bytes.subspan(done), path);
    if (count == 0) break;
    done += count;
  }
  return done;
}

Buffer readFile(const fs::path& path, std::size_t limit) {
  const Descriptor file = openToRead(path);
  struct stat status {};
  fstat(file.get(), &status);
  Buffer bytes;
  std::size_t size = 0;
  // A pipe has no size, so grow until a read comes back short.
  for (std::size_t known = status.st_size; known <= limit; known = size) {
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

bool writeAll(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno == EINTR && finishesDespiteInterrupts()) continue;
    if (count < 0) return false;
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  return true;
}

std::string readStart(const fs::path& path, std::size_t count) {
  if (std::error_code error; !fs::is_regular_file(path, error)) return "";
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string bytes(count, '\0');
  bytes.resize(std::max(ssize_t{0}, read(file.get(), bytes.data(), count)));
  return bytes;
}

std::string readEnd(const fs::path& path, std::size_t count) {
  std::error_code notRegular;
  const std::size_t size = fs::file_size(path, notRegular);
  if (notRegular) return "";
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string bytes(std::min(count, size), '\0');
  const auto start = static_cast<off_t>(size - bytes.size());
  bytes.resize(std::max(ssize_t{0}, pread(file.get(), bytes.data(), bytes.size(), start)));
  return bytes;
}

void appendToFile(const fs::path& path, std::string_view bytes) {
  const Descriptor file(open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666));
  // Network file systems report a full disk on close.
  if (!file || !writeAll(file.get(), bytes) || close(dup(file.get())) != 0)
    failWithErrno(textOf(path), "write");
}

bool isTerminal(StandardStream stream) { return isatty(static_cast<int>(stream)) == 1; }

void removeFile(const fs::path& path) {
  if (unlink(path.c_str()) != 0 && errno != ENOENT) failWithErrno(textOf(path), "delete");
}

void removeFolderIfEmpty(const fs::path& folder) { rmdir(folder.c_str()); }

void createFolders(const fs::path& folder) {
  std::error_code error;
  if (!folder.empty()) fs::create_directories(folder, error);
  if (error) throw Error({folder}, "cannot create the folder: " + error.message());
}

Descriptor createNamelessFile(const fs::path& folder) {
  std::string name = textOf(folder / ".gridcast-XXXXXX");
  Descriptor file(mkostemp(name.data(), O_CLOEXEC));
  if (!file) failWithErrno(textOf(folder), "write");
  unlink(name.c_str());
  return file;
}

Descriptor lockFolder(const fs::path& folder, Locking locking) {
  Descriptor lock(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (lock && flock(lock.get(), locking == Locking::Shared ? LOCK_SH : LOCK_EX) != 0 &&
      errno == EINTR)
    failWithErrno(textOf(folder), "lock");
  return lock;
}

}  // namespace gridcast::internal
