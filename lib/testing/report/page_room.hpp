#pragma once

#include <cstddef>
#include <numeric>
#include <vector>

namespace gridcast::internal {

/// The bytes that a part of the page may still take.
class PageRoom {
 public:
  explicit PageRoom(std::size_t bytes) : left_(bytes) {}

  [[nodiscard]] std::size_t left() const { return left_; }

  /// Takes nothing if they do not fit.
  bool take(std::size_t bytes) {
    if (bytes > left_) return false;
    left_ -= bytes;
    return true;
  }

 private:
  std::size_t left_;
};

/// Calls `take(list, place)` for the first item of every list, then for the second, and so on, so
/// that a long list cannot use up the room of the others. A list ends when `take` returns false.
template <class Take>
void takeInTurns(std::size_t lists, Take take) {
  std::vector<std::size_t> going(lists);
  std::iota(going.begin(), going.end(), 0);
  for (std::size_t place = 0; !going.empty(); ++place) {
    std::vector<std::size_t> next;
    for (const std::size_t list : going) {
      if (take(list, place)) next.push_back(list);
    }
    going = std::move(next);
  }
}

}  // namespace gridcast::internal
