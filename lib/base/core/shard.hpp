#pragma once

#include <cstddef>

namespace gridcast::internal {

/// Part `number` of `count`, counted from 1.
struct Shard {
  int number = 1;
  int count = 1;

  [[nodiscard]] bool takes(std::size_t item) const {
    return static_cast<int>(item % count) == number - 1;
  }
};

}  // namespace gridcast::internal
