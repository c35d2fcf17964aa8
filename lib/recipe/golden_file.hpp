#pragma once

#include "codec/png_mark.hpp"

namespace gridcast::internal {

PngMark goldenMark(const std::string& caseName);

/// The bytes of a golden, with its mark and its recipe.
std::string encodeGolden(const std::string& caseName, const Image& image, std::string_view recipe,
                         Simd simd);

/// Whether the file is to the byte a golden with neither, which is how version 1.0.0 wrote them.
bool isBareGolden(const fs::path& file, Simd simd);

}  // namespace gridcast::internal
