#pragma once

#include "testing/suite/options.hpp"
#include "testing/suite/scene_loads.hpp"
#include "testing/verdict/verdict.hpp"

namespace gridcast::internal {

/// Runs the program for a case and reads the picture that it writes.
PictureFile runOtherRenderer(const Case& testCase, const LoadedScene& loaded, const Shot& shot,
                             const OtherRenderer& other, Simd simd);

}  // namespace gridcast::internal
