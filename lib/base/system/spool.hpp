#pragma once

#include <mutex>
#include <string_view>

#include "base/system/file.hpp"

namespace gridcast::internal {

/// Keeps bytes on disk until they are needed, in a file with no name: no other process can change
/// it, and no kill can leave it behind. Any thread may use it.
class Spool {
 public:
  struct Piece {
    std::int64_t offset = 0;
    std::size_t size = 0;
  };

  /// Nothing is created until the first piece is added.
  explicit Spool(fs::path folder) : folder_(std::move(folder)) {}

  Piece add(std::string_view bytes);
  [[nodiscard]] std::string read(Piece piece) const;

 private:
  fs::path folder_;
  std::mutex mutex_;
  Descriptor file_;
};

}  // namespace gridcast::internal
