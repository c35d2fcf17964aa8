#pragma once

#include "imaging/codec/image_writer.hpp"
#include "ownership/marks.hpp"
#include "testing/project/case_name.hpp"

namespace gridcast::internal {

inline Mark goldenMark(const CaseName& name) { return {Purpose::Golden, name.bytes()}; }

/// A PNG with the mark of a golden, and its recipe.
std::string markedGolden(const CaseName& name, std::string png, std::string_view recipe);

/// The same from one of our frames.
std::string encodeGolden(const CaseName& caseName, const Image& image, std::string_view recipe,
                         Simd simd);

}  // namespace gridcast::internal
