#pragma once

#include "fit/blocks.hpp"
#include "fit/fit.hpp"

namespace gridcast::internal::fit {

/// The part of a screenshot that is fitted.
struct View {
  Bitmap picture;  ///< With a pixel for each block. Ignored pixels are transparent.
  std::vector<Rect> ignored;
  Blocks blocks;

  /// All but the ignored.
  [[nodiscard]] std::int64_t pixels() const {
    return std::ranges::count_if(picture.values(), [](Color color) { return color.a != 0; });
  }
};

/// The crop, pixel for pixel.
View viewOf(const Request& request);

/// Nothing unless the view is made of blocks.
std::optional<View> shrunk(const View& view);

}  // namespace gridcast::internal::fit
