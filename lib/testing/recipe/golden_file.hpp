#pragma once

#include "imaging/codec/image_writer.hpp"
#include "ownership/marks.hpp"

namespace gridcast::internal {

inline Mark goldenMark(const std::string& caseName) { return {Purpose::Golden, caseName}; }

/// The bytes of a golden, with its mark and its recipe.
std::string encodeGolden(const std::string& caseName, const Image& image, std::string_view recipe,
                         Simd simd);

}  // namespace gridcast::internal
