#pragma once

#include <array>
#include <cstddef>

#include "base/simd/target.hpp"

/// The build of `function` for a supported target, in a file that Highway compiles once a target.
/// Choosing per call, not per process, lets one program run several targets side by side.
#define GRIDCAST_DISPATCH(function, target)                                                    \
  (std::array<decltype(HWY_CHOOSE_FALLBACK(function)), 7>{                                     \
      HWY_CHOOSE_FALLBACK(function), HWY_CHOOSE_FALLBACK(function), HWY_CHOOSE_NEON(function), \
      HWY_CHOOSE_SSSE3(function), HWY_CHOOSE_SSE4(function), HWY_CHOOSE_AVX2(function),        \
      HWY_CHOOSE_AVX3(function)}[static_cast<std::size_t>(target)])
