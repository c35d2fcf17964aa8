#include <malloc.h>
#include <sys/mman.h>

#include "base/system/machine.hpp"
#include "base/system/native.hpp"

namespace gridcast::internal {

void keepFreedMemory() {
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
}

void native::preferHugePages(std::span<std::uint8_t> memory) {
  madvise(memory.data(), memory.size(), MADV_HUGEPAGE);
}

}  // namespace gridcast::internal
