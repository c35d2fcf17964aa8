#include "codec/digest.hpp"

#include <isa-l/crc64.h>

#include "core/buffer.hpp"

namespace gridcast::internal {

void Digest::mix(std::string_view bytes) {
  value_ = crc64_ecma_refl(value_, bytesOf(bytes), bytes.size());
}

void Digest::addBytes(std::string_view bytes) {
  add(bytes.size());
  mix(bytes);
}

}  // namespace gridcast::internal
