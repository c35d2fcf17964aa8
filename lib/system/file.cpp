#include "system/file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "core/error.hpp"
#include "core/text.hpp"

namespace gridcast {

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

void failWithErrno(const std::string& file, std::string_view action) {
  throw Error({file}, fmt::format("cannot {}: {}", action, std::generic_category().message(errno)));
}

std::string inputName(const fs::path& path) {
  return isStandardStream(path) ? "standard input" : path.string();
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

std::size_t readSome(const Descriptor& file, std::span<std::uint8_t> bytes, const fs::path& path) {
  std::size_t done = 0;
  while (done < bytes.size()) {
    const ssize_t count = read(file.get(), bytes.data() + done, bytes.size() - done);
    if (count < 0) failWithErrno(inputName(path), "read");
    if (count == 0) break;
    done += static_cast<std::size_t>(count);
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
    if (count < 0) return false;
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  return true;
}

void refuseToOverwrite(const fs::path& output, std::span<const fs::path> inputs) {
  std::error_code missing;
  if (isStandardStream(output) || !fs::is_regular_file(output, missing)) return;
  for (const fs::path& input : inputs) {
    if (!fs::equivalent(output, input, missing)) continue;
    throw Error({output.string()}, "this output is also an input; choose another name for it");
  }
}

std::optional<FileIdentity> identityOf(const fs::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return FileIdentity{status.st_dev, status.st_ino};
}

bool isWithin(const fs::path& folder, const fs::path& path) {
  std::error_code error;
  const fs::path relative = fs::relative(fs::absolute(path), fs::absolute(folder), error);
  return !error && !relative.empty() && *relative.begin() != "..";
}

std::string extensionOf(const fs::path& path) { return lowerCase(path.extension().string()); }

std::vector<fs::path> filesUnder(const fs::path& folder, FolderLinks links,
                                 std::string_view skipped) {
  std::vector<fs::path> files;
  std::vector above{identityOf(folder)};
  std::error_code error;
  const auto options = links == FolderLinks::Follow
                           ? fs::directory_options::follow_directory_symlink
                           : fs::directory_options::none;
  for (fs::recursive_directory_iterator entry(folder, options, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code brokenLink;
    above.resize(entry.depth() + 1);
    if (skipped.find(entry->path().filename().string().front()) != std::string_view::npos) {
      entry.disable_recursion_pending();
    } else if (entry->is_directory(brokenLink)) {
      const auto identity = identityOf(entry->path());
      const bool isLoop = std::find(above.begin(), above.end(), identity) != above.end();
      if (isLoop) entry.disable_recursion_pending();
      above.push_back(identity);
    } else if (entry->is_regular_file(brokenLink) || !entry->exists(brokenLink)) {
      files.push_back(entry->path().lexically_relative(folder));
    }
  }
  if (error) throw Error({folder.string()}, "cannot list the folder: " + error.message());
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace gridcast
