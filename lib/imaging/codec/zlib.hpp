#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace gridcast::internal {

/// A deflate stream with a 32 KiB window and no dictionary, made quickly.
constexpr std::string_view kZlibHeader{"\x78\x01"};

/// The checksum that ends a zlib stream.
std::uint32_t adler32(std::string_view bytes);

// Whole streams, through libdeflate. Each returns the size written, or nothing if `out` is too
// small or the stream is damaged.

enum class DeflateLevel { Fast = 1, Light = 2, Medium = 4, Tight = 7 };
std::optional<std::size_t> deflateStream(std::string_view bytes, DeflateLevel level,
                                         std::span<std::uint8_t> out);
std::size_t deflateBound(std::size_t bytes);

enum class Wrapping { Zlib, Gzip };
std::optional<std::size_t> inflateStream(std::string_view stream, Wrapping wrapping,
                                         std::span<std::uint8_t> out);

}  // namespace gridcast::internal
