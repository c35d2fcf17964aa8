#include "imaging/codec/zlib.hpp"

#include <libdeflate.h>

#include <memory>

namespace gridcast::internal {

std::uint32_t adler32(std::string_view bytes) {
  return libdeflate_adler32(1, bytes.data(), bytes.size());
}

std::optional<std::size_t> deflateStream(std::string_view bytes, DeflateLevel level,
                                         std::span<std::uint8_t> out) {
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> deflater(
      libdeflate_alloc_compressor(static_cast<int>(level)), libdeflate_free_compressor);
  if (!deflater) throw std::bad_alloc();
  const std::size_t size =
      libdeflate_zlib_compress(deflater.get(), bytes.data(), bytes.size(), out.data(), out.size());
  return size == 0 ? std::nullopt : std::optional(size);
}

std::size_t deflateBound(std::size_t bytes) {
  return libdeflate_zlib_compress_bound(nullptr, bytes);
}

std::optional<std::size_t> inflateStream(std::string_view stream, Wrapping wrapping,
                                         std::span<std::uint8_t> out) {
  const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) throw std::bad_alloc();
  const auto inflate =
      wrapping == Wrapping::Zlib ? libdeflate_zlib_decompress : libdeflate_gzip_decompress;
  std::size_t size = 0;
  const auto result =
      inflate(inflater.get(), stream.data(), stream.size(), out.data(), out.size(), &size);
  return result == LIBDEFLATE_SUCCESS ? std::optional(size) : std::nullopt;
}

}  // namespace gridcast::internal
