#pragma once

#include <span>

#include "base/simd/target.hpp"
#include "imaging/deflate/phrase.hpp"
#include "imaging/image/scanlines.hpp"

namespace gridcast::internal::deflate {

/// Writes the phrases of unfiltered rows as one block, with codes fitted to them. Returns its end.
std::uint8_t* writePhrases(std::span<const Phrase> phrases, const Scanlines& rows,
                           std::uint8_t* out, Simd simd);

/// Roughly how many bits that would take.
std::size_t estimateBits(std::span<const Phrase> phrases);

}  // namespace gridcast::internal::deflate
