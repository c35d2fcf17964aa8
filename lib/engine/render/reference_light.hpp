#pragma once

#include <array>

#include "engine/render/lighting.hpp"

namespace gridcast::internal::reference {

/// The light on each of up to kBandRows rows of a span, from the first of them on.
std::array<Gain, kBandRows> lightOn(const Frame& frame, const Lighting& lighting, const Span& span,
                                    Rows rows);

/// A premultiplied colour in that light.
Color lit(Color color, const Gain& gain);

}  // namespace gridcast::internal::reference
