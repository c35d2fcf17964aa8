#pragma once

#include <string_view>

#include "base/system/buffer.hpp"
#include "imaging/deflate/phrase_finder.hpp"
#include "imaging/image/scanlines.hpp"

namespace gridcast::internal {

/// Filters and deflates some rows of an RGB picture, without reference to any others. It keeps its
/// memory from call to call.
class PieceDeflater {
 public:
  enum class Mode {
    Phrases,    ///< For few colours: no filter, and matches of whole pixels.
    Residuals,  ///< For shaded and photographic rows: the Paeth filter, and Huffman codes.
  };

  explicit PieceDeflater(Simd simd) : simd_(simd) {}

  /// The mode that makes the fewer bytes of a sample of the rows.
  Mode choose(const Scanlines& rows);

  /// Filters the rows in place. They must lie in a Buffer. The result lasts until the next call.
  std::string_view compress(const Scanlines& rows, Mode mode);

 private:
  std::size_t bitsAsPhrases(const Scanlines& probe);
  std::size_t bitsAsResiduals(const Scanlines& probe);

  Simd simd_;
  deflate::PhraseFinder finder_;
  Buffer out_;
};

}  // namespace gridcast::internal
