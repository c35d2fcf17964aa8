#pragma once

#include <cassert>
#include <cstdint>
#include <cstring>

namespace gridcast::internal::deflate {

/// Some bits of a stream, with the first in the lowest place.
struct Bits {
  std::uint64_t value = 0;
  std::uint64_t count = 0;

  /// These, and then `next`.
  [[nodiscard]] constexpr Bits then(Bits next) const {
    return {value | next.value << count, count + next.count};
  }
};

/// Writes bits without a branch, by storing a whole word each time. The memory must reach eight
/// bytes beyond the stream. A hot loop should work on a copy, which can stay in registers.
class BitWriter {
 public:
  static constexpr std::uint64_t kMostAtOnce = 56;

  explicit BitWriter(std::uint8_t* start) : next_(start) {}

  void put(Bits bits) {
    assert(bits.count <= kMostAtOnce && bits.value >> bits.count == 0);
    pending_ = pending_.then(bits);
    std::memcpy(next_, &pending_.value, sizeof pending_.value);
    next_ += pending_.count / 8;
    pending_ = {pending_.value >> (pending_.count & kMostAtOnce), pending_.count % 8};
  }

  /// Fills the last byte with zeros, and returns the end of the stream.
  std::uint8_t* finishByte() {
    put({0, (8 - pending_.count) % 8});
    return next_;
  }

 private:
  std::uint8_t* next_;
  Bits pending_;
};

}  // namespace gridcast::internal::deflate
