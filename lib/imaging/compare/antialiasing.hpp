#pragma once

#include "imaging/compare/region.hpp"
#include "imaging/image/image.hpp"

namespace gridcast::internal {

/// Whether a pixel looks anti-aliased in either of two images of one size, by the test of
/// Vysniauskas (2009) with the thresholds of pixelmatch 7: it lies on a slope of brightness whose
/// darkest or lightest end is a flat area in both images. The edge of `compared` counts as the
/// border of the images.
bool looksAntialiased(const Image& a, const Image& b, const Region& compared, int x, int y);

}  // namespace gridcast::internal
