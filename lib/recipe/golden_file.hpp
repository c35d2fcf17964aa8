#pragma once

#include "codec/png_mark.hpp"

namespace gridcast::internal {

PngMark goldenMark(const std::string& caseName);

/// The bytes of a golden, with its mark and its recipe.
std::string encodeGolden(const std::string& caseName, const Image& image, std::string_view recipe,
                         Simd simd);

}  // namespace gridcast::internal
