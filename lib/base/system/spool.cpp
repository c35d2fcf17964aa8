#include "base/system/spool.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

namespace gridcast::internal {
namespace {

constexpr std::size_t kLeastForOwnFile = 32 << 10;

/// None if the file system has no such files, or if half of the process's descriptors are in use.
Descriptor createLinkableFile(const fs::path& folder) {
  Descriptor file(open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666));
  // A new descriptor has the lowest number that is free.
  return file.get() < sysconf(_SC_OPEN_MAX) / 2 ? std::move(file) : Descriptor();
}

}  // namespace

Spool::Piece Spool::add(std::string_view bytes) {
  const auto writeTo = [&](const Descriptor& file) {
    if (!writeAll(file.get(), bytes)) failWithErrno(textOf(folder_), "write");
  };
  createFolders(folder_);
  if (Descriptor own =
          bytes.size() < kLeastForOwnFile ? Descriptor() : createLinkableFile(folder_)) {
    writeTo(own);
    const std::lock_guard lock(mutex_);
    ownFiles_.push_back(std::move(own));
    return {ownFiles_.size() - 1, 0, bytes.size()};
  }
  const std::lock_guard lock(mutex_);
  if (!shared_) shared_ = createNamelessFile(folder_);
  const Piece piece{std::nullopt, lseek(shared_.get(), 0, SEEK_END), bytes.size()};
  writeTo(shared_);
  return piece;
}

int Spool::descriptorOf(Piece piece) const {
  const std::lock_guard lock(mutex_);
  return (piece.ownFile ? ownFiles_[*piece.ownFile] : shared_).get();
}

std::string Spool::read(Piece piece) const {
  std::string bytes(piece.size, '\0');
  if (pread(descriptorOf(piece), bytes.data(), bytes.size(), piece.offset) != std::ssize(bytes))
    failWithErrno(textOf(folder_), "read");
  return bytes;
}

bool Spool::giveName(Piece piece, const fs::path& name) const {
  if (!piece.ownFile) return false;
  createFolders(name.parent_path());
  // Linking the descriptor itself needs a privilege.
  const std::string file = fmt::format("/proc/self/fd/{}", descriptorOf(piece));
  return linkat(AT_FDCWD, file.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

}  // namespace gridcast::internal
