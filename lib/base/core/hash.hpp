#pragma once

#include <cstdint>

namespace gridcast::internal {

/// One step of SplitMix64.
constexpr std::uint64_t scramble(std::uint64_t value) {
  value += 0x9e3779b97f4a7c15;
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
  return value ^ (value >> 31);
}

/// The source of everything random. Stored scenes depend on it, so it must never change.
constexpr std::uint64_t hashAt(std::uint64_t seed, std::int64_t x, std::int64_t y) {
  return scramble(scramble(scramble(seed) + static_cast<std::uint64_t>(x)) +
                  static_cast<std::uint64_t>(y));
}

/// `hashAt` as a number in [0, 1).
constexpr double randomAt(std::uint64_t seed, std::int64_t x, std::int64_t y) {
  return static_cast<double>(hashAt(seed, x, y) >> 11) * 0x1p-53;
}

/// One number after another from a seed.
class RandomSequence {
 public:
  /// The row of `hashAt` that a sequence reads. The map's cells use the rows from 0 on.
  enum class Use { Map = -1, Walk = -2 };

  constexpr RandomSequence(std::uint64_t seed, Use use) : seed_(seed), use_(use) {}

  constexpr int below(int count) {
    return static_cast<int>(hashAt(seed_, drawn_++, static_cast<int>(use_)) %
                            static_cast<std::uint64_t>(count));
  }

 private:
  std::uint64_t seed_;
  Use use_;
  std::int64_t drawn_ = 0;
};

}  // namespace gridcast::internal
