#include "core/buffer.hpp"

#include <sys/mman.h>

#include <new>

namespace gridcast::internal {

void Buffer::reset(std::size_t size) {
  constexpr std::size_t kCacheLine = 64;
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  if (!bytes_ || size + kSlack > capacity_) {
    // Touching a frame's worth of fresh 4 KiB pages takes longer than painting the frame.
    const std::size_t alignment = size >= kHugePage / 2 ? kHugePage : kCacheLine;
    capacity_ = (size + kSlack + alignment - 1) / alignment * alignment;
    bytes_.reset();
    bytes_.reset(static_cast<std::uint8_t*>(std::aligned_alloc(alignment, capacity_)));
    if (!bytes_) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
    if (alignment == kHugePage) madvise(bytes_.get(), capacity_, MADV_HUGEPAGE);
#endif
  }
  size_ = size;
}

}  // namespace gridcast::internal
