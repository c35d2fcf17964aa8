#pragma once

#include "image/image.hpp"

namespace gridcast::internal {

/// Whether a pixel looks anti-aliased in either of two images of one size, by the test of
/// Vysniauskas (2009) with the thresholds of pixelmatch 7: it lies on a slope of brightness whose
/// darkest or lightest end is a flat area in both images.
bool looksAntialiased(const Image& a, const Image& b, int x, int y);

}  // namespace gridcast::internal
