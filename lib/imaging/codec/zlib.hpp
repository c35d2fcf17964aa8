#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace gridcast::internal {

// Whole streams, through libdeflate. Each returns the size written, or nothing if `out` is too
// small or the stream is damaged.

enum class DeflateLevel { Fast = 1, Tight = 7 };
std::optional<std::size_t> deflateStream(std::string_view bytes, DeflateLevel level,
                                         std::span<std::uint8_t> out);
std::size_t deflateBound(std::size_t bytes);

enum class Wrapping { Zlib, Gzip };
std::optional<std::size_t> inflateStream(std::string_view stream, Wrapping wrapping,
                                         std::span<std::uint8_t> out);

}  // namespace gridcast::internal
