#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <string_view>

namespace gridcast::internal {

/// Bytes that start out uninitialised, with slack behind them for whole-vector loads and stores.
class Buffer {
 public:
  static constexpr std::size_t kSlack = 256;

  Buffer() = default;
  explicit Buffer(std::size_t size) { reset(size); }

  /// Sets the size. The content survives only if the memory held already suffices.
  void reset(std::size_t size);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::uint8_t* data() { return memory_ ? memory_.get() + lead_ : nullptr; }
  [[nodiscard]] const std::uint8_t* data() const {
    return memory_ ? memory_.get() + lead_ : nullptr;
  }
  [[nodiscard]] std::string_view view() const {
    return {reinterpret_cast<const char*>(data()), size_};
  }
  template <class T>
  [[nodiscard]] T* as() {
    return reinterpret_cast<T*>(data());
  }

 private:
  struct Free {
    void operator()(std::uint8_t* bytes) const { std::free(bytes); }
  };
  std::unique_ptr<std::uint8_t, Free> memory_;
  std::size_t lead_ = 0;  ///< From there to the first aligned byte.
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

inline const std::uint8_t* bytesOf(std::string_view text) {
  return reinterpret_cast<const std::uint8_t*>(text.data());
}

/// The memory of a contiguous container.
template <class Values>
std::string_view memoryOf(const Values& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(*values.data())};
}

}  // namespace gridcast::internal
