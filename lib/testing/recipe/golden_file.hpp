#pragma once

#include "imaging/codec/image_writer.hpp"
#include "ownership/marks.hpp"
#include "testing/project/case_name.hpp"

namespace gridcast::internal {

inline Mark goldenMark(const CaseName& name) { return {Purpose::Golden, name.bytes()}; }

/// The bytes of a golden, with its mark and its recipe.
std::string encodeGolden(const CaseName& caseName, const Image& image, std::string_view recipe,
                         Simd simd);

}  // namespace gridcast::internal
