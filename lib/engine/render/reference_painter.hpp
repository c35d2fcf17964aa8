#pragma once

#include "engine/render/band.hpp"
#include "engine/render/lighting.hpp"
#include "engine/render/planes.hpp"

// The plain painter: one pixel at a time, written to be read. It defines the pixels that the SIMD
// painter must match.
namespace gridcast::internal::reference {

/// The premultiplied colour of a span in one pixel, before light and fog.
Color texelOf(const Frame& frame, const Span& span, int x, int row);

/// Paints a part of the frame, at its supersampled size. `lighting` is null if there is none.
void paint(const Frame& frame, const Lighting* lighting, const Band& band);

/// Adds a row of pixels to the sums of the rows before it.
void accumulate(const Color* row, int width, ChannelSums sums);

/// Turns the sums of `factor` rows into `width` pixels, each the rounded mean of a square.
void average(ChannelSums sums, int factor, int width, Color* row);

/// Copies a band to its place in a picture. The SIMD painter may spoil the pixels to its right.
void pack(const Band& band, const Plane<std::uint8_t>& rgb);

}  // namespace gridcast::internal::reference
