#pragma once

#include "base/core/raster.hpp"

namespace gridcast::internal::fit {

/// The blocks of equal pixels that a program fills when it enlarges its picture, or draws a strip
/// of columns for each ray.
struct Blocks {
  Rect view;  ///< The part of the screenshot that they cover.
  Size size{1, 1};
  Cell cut;  ///< How much of the first column and row of blocks lies outside the view.

  /// With one pixel for each block. `picture` is the view, and a block is transparent if any of its
  /// pixels is.
  [[nodiscard]] Bitmap shrink(const Bitmap& picture) const;

  /// The blocks that a part of the view touches.
  [[nodiscard]] Rect touchedBy(Rect part) const;

  /// Where these blocks lie in the whole screenshot.
  [[nodiscard]] Rect placeOf(Rect blocks) const;
};

/// `picture` is the view, with ignored pixels transparent. Every other pixel must equal the rest of
/// its block, so shrinking hides no blemish.
Blocks findBlocks(const Bitmap& picture, Rect view);

}  // namespace gridcast::internal::fit
