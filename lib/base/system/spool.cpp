#include "base/system/spool.hpp"

#include <unistd.h>

namespace gridcast::internal {

Spool::Piece Spool::add(std::string_view bytes) {
  const std::lock_guard lock(mutex_);
  if (!file_) {
    createFolders(folder_);
    file_ = createNamelessFile(folder_);
  }
  const Piece piece{lseek(file_.get(), 0, SEEK_END), bytes.size()};
  if (!writeAll(file_.get(), bytes)) failWithErrno(textOf(folder_), "write");
  return piece;
}

std::string Spool::read(Piece piece) const {
  std::string bytes(piece.size, '\0');
  if (pread(file_.get(), bytes.data(), bytes.size(), piece.offset) != std::ssize(bytes))
    failWithErrno(textOf(folder_), "read");
  return bytes;
}

}  // namespace gridcast::internal
