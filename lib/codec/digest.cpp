#include "codec/digest.hpp"

#include <fmt/format.h>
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

std::string digestOf(std::string_view bytes) {
  Digest digest;
  digest.addBytes(bytes);
  return fmt::format("{:016x}", digest.value());
}

}  // namespace gridcast::internal
