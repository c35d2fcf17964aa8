#include "imaging/codec/digest.hpp"

#include <fmt/format.h>
#include <lzma.h>

#include "base/core/error.hpp"
#include "base/core/limits.hpp"
#include "base/system/file.hpp"

namespace gridcast::internal {

void Digest::addPart(std::string_view bytes) {
  value_ = lzma_crc64(bytesOf(bytes), bytes.size(), value_);
}

void Digest::addBytes(std::string_view bytes) {
  add(bytes.size());
  addPart(bytes);
}

std::string Digest::text() const { return fmt::format("{:016x}", value_); }

std::string digestOf(std::string_view bytes) {
  Digest digest;
  digest.addBytes(bytes);
  return digest.text();
}

std::string digestOfFile(const fs::path& file) {
  if (!isOccupied(file)) return "";
  try {
    if (!isStream(file)) return digestOf(readFile(file, limits::kImageBytes).view());
  } catch (const Error&) {
    // The reason is reported when the content is read.
  }
  return "unreadable";
}

}  // namespace gridcast::internal
