#pragma once

#include "render/band.hpp"
#include "render/frame.hpp"

// The plain painter: one pixel at a time, written to be read. It defines the pixels that the SIMD
// painter must match.
namespace gridcast::internal::reference {

/// The premultiplied colour of a span in one pixel, fog included.
Color colorOf(const Frame& frame, const Span& span, int x, int row);

/// Paints rows of the frame, at its supersampled size.
void paint(const Frame& frame, const Band& band);

/// Adds a row of pixels to the sums of the rows before it.
void accumulate(const Color* row, int width, ChannelSums sums);

/// Turns the sums of `factor` rows into `width` pixels, each the rounded mean of a square.
void average(ChannelSums sums, int factor, int width, Color* row);

void packRgb(const Color* row, int width, std::uint8_t* rgb);

}  // namespace gridcast::internal::reference
