#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace gridcast::internal {

// Whole streams, through libdeflate. Each returns the size written, or nothing if `out` is too
// small or the stream is damaged.

std::optional<std::size_t> deflateTightly(std::string_view bytes, std::span<std::uint8_t> out);

enum class Wrapping { Zlib, Gzip };
std::optional<std::size_t> inflateStream(std::string_view stream, Wrapping wrapping,
                                         std::span<std::uint8_t> out);

}  // namespace gridcast::internal
