#include "base/system/buffer.hpp"

#include <new>

#include "base/system/native.hpp"

namespace gridcast::internal {

void Buffer::reset(std::size_t size) {
  constexpr std::size_t kCacheLine = 64;
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  if (!memory_ || size + kSlack > capacity_) {
    // Touching a frame's worth of fresh 4 KiB pages takes longer than painting the frame.
    const std::size_t alignment = size >= kHugePage / 2 ? kHugePage : kCacheLine;
    capacity_ = (size + kSlack + alignment - 1) / alignment * alignment;
    // glibc's aligned_alloc cannot reuse a freed block of the same size, so a long run would grow.
    std::size_t room = capacity_ + alignment;
    memory_.reset();
    memory_.reset(static_cast<std::uint8_t*>(std::malloc(room)));
    if (!memory_) throw std::bad_alloc();
    void* start = memory_.get();
    lead_ =
        static_cast<std::uint8_t*>(std::align(alignment, capacity_, start, room)) - memory_.get();
    if (alignment == kHugePage) native::preferHugePages({data(), capacity_});
  }
  size_ = size;
}

}  // namespace gridcast::internal
