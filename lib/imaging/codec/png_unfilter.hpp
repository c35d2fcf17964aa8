#pragma once

#include "base/simd/target.hpp"
#include "imaging/image/scanlines.hpp"

namespace gridcast::internal::png {

/// Undoes the filters of 3- or 4-byte pixels, and packs the rows at `out`, which is the start of
/// the Buffer that they lie in, at least kUnfilterLead bytes on. False on an unknown filter.
[[nodiscard]] bool unfilterRows(const Scanlines& rows, int pixelBytes, std::uint8_t* out,
                                Simd simd);
constexpr std::size_t kUnfilterLead = 64;

}  // namespace gridcast::internal::png
