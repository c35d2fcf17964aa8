#pragma once

#include <string>

#include "base/simd/target.hpp"
#include "imaging/image/image.hpp"

namespace gridcast::internal {

/// For goldens, which are kept for long and written by the hundred: about as small as
/// `PngEffort::Small`, in a fraction of its time. The image must be RGB. The bytes do not depend on
/// the target.
std::string encodeCompactPng(const Image& image, Simd simd);

}  // namespace gridcast::internal
