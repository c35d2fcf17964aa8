#pragma once

#include <string>

#include "base/simd/target.hpp"
#include "imaging/image/scanlines.hpp"

namespace gridcast::internal::deflate {

/// Appends unfiltered rows of RGB pixels as blocks of matches, with codes fitted to each block. The
/// rows must lie in a Buffer.
void appendMatchBlocks(const Scanlines& rows, Simd simd, std::string& out);

}  // namespace gridcast::internal::deflate
