#include "base/system/spool.hpp"

#include "base/system/native.hpp"

namespace gridcast::internal {

Spool::Piece Spool::add(std::string_view bytes) {
  constexpr std::size_t kLeastForOwnFile = 32 << 10;
  createFolders(folder_);
  if (Descriptor own =
          bytes.size() < kLeastForOwnFile ? Descriptor() : native::createNameable(folder_)) {
    failIf(native::write(own, bytes), folder_, "write");
    const std::lock_guard lock(mutex_);
    ownFiles_.push_back(std::move(own));
    return {ownFiles_.size() - 1, 0, bytes.size()};
  }
  const std::lock_guard lock(mutex_);
  if (!shared_) shared_ = createNamelessFile(folder_);
  const Piece piece{std::nullopt, native::statusOf(shared_).size, bytes.size()};
  failIf(native::write(shared_, bytes), folder_, "write");
  return piece;
}

const Descriptor& Spool::fileOf(Piece piece) const {
  const std::lock_guard lock(mutex_);
  return piece.ownFile ? ownFiles_[*piece.ownFile] : shared_;
}

std::string Spool::read(Piece piece) const {
  return readExactly(fileOf(piece), piece.offset, piece.size, folder_);
}

bool Spool::giveName(Piece piece, const fs::path& name) const {
  if (!piece.ownFile) return false;
  createFolders(name.parent_path());
  return native::giveName(fileOf(piece), name);
}

}  // namespace gridcast::internal
