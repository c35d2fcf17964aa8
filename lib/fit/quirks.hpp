#pragma once

#include "fit/drawing.hpp"
#include "fit/result.hpp"
#include "fit/scorer.hpp"

// The quirks that are looked for in what a guess leaves. Each function redraws a picture with one.
namespace gridcast::internal::fit {

/// Where nearly all of a column's wall matches at another rounding of its height, its top and its
/// texel column, that rounding is taken. A program that draws strips may round heights to as many
/// rows as a strip has columns, which is `grain`.
Bitmap withColumnsRounded(const Residual& residual, const Drawing& right,
                          const Observation& observed, const Guess& guess, int grain,
                          int tolerance);

/// Each sprite gets the gain that suits it. `unfogged` is the fitted scene without its fog.
Bitmap withSpritesShaded(Bitmap drawn, const Drawing& unfogged, const Observation& observed);

/// A miss that is a mix of the pixels on either side of it is taken, if they are no misses.
Bitmap withEdgesBlended(const Residual& residual, const Observation& observed, int tolerance);

/// Any but `Blocks`.
NamedQuirk nameQuirk(QuirkId id);

NamedQuirk nameBlocks(Size size);

}  // namespace gridcast::internal::fit
