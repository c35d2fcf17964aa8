#pragma once

#include <deque>
#include <mutex>
#include <optional>
#include <string_view>

#include "base/system/file.hpp"

namespace gridcast::internal {

/// Keeps bytes on disk until they are needed, in files with no name: no other process can change
/// them, and no kill can leave them behind. Any thread may use it.
///
/// A large piece gets a file of its own, which can be given a name without being written again.
/// Small ones share a file, and so do all others once descriptors are getting scarce.
class Spool {
 public:
  struct Piece {
    std::optional<std::size_t> ownFile;
    std::uint64_t offset = 0;
    std::size_t size = 0;
  };

  /// Nothing is created until the first piece is added.
  explicit Spool(fs::path folder) : folder_(std::move(folder)) {}

  Piece add(std::string_view bytes);
  [[nodiscard]] std::string read(Piece piece) const;

 private:
  friend class Permit;

  /// Makes the piece a file of that name, in one step. It never replaces anything, and returns
  /// false if the piece must be copied instead.
  [[nodiscard]] bool giveName(Piece piece, const fs::path& name) const;

  [[nodiscard]] const Descriptor& fileOf(Piece piece) const;

  fs::path folder_;
  mutable std::mutex mutex_;
  Descriptor shared_;
  std::deque<Descriptor> ownFiles_;  ///< Adding one moves no other.
};

}  // namespace gridcast::internal
