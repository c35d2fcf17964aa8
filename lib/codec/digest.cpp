#include "codec/digest.hpp"

#include <fmt/format.h>
#include <lzma.h>

#include "system/buffer.hpp"

namespace gridcast::internal {

void Digest::mix(std::string_view bytes) {
  value_ = lzma_crc64(bytesOf(bytes), bytes.size(), value_);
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
