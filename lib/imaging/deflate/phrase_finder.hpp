#pragma once

#include <span>

#include "base/simd/target.hpp"
#include "base/system/buffer.hpp"
#include "imaging/deflate/phrase.hpp"
#include "imaging/image/scanlines.hpp"

namespace gridcast::internal::deflate {

/// Cuts rows of RGB pixels into phrases. In a raycast picture nearly every repeat is of whole
/// pixels, and lies to the left, above, or wherever that colour last began a phrase.
class PhraseFinder {
 public:
  static constexpr int kOffsetBits = 32 - Phrase::kDetailShift;
  static constexpr std::size_t kMostBytes = (std::size_t{1} << kOffsetBits) - kWindow - 1;

  /// The rows must be followed by a Buffer's slack. The result lasts until the next call.
  std::span<const Phrase> find(const Scanlines& rows, Simd simd);

 private:
  Buffer scratch_;
  Buffer phrases_;
};

}  // namespace gridcast::internal::deflate
