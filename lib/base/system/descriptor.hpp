#pragma once

#include <utility>

namespace gridcast::internal {

/// An open file or pipe. On Windows it holds any handle, of which only 32 bits count.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_;
};

enum class StandardStream { Input, Output, Error };

enum class Locking { Exclusive, Shared };

}  // namespace gridcast::internal
