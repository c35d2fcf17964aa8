#include "testing/recipe/golden_file.hpp"

#include "imaging/codec/png_compact.hpp"
#include "imaging/codec/png_notes.hpp"
#include "testing/recipe/recipe.hpp"

namespace gridcast::internal {

std::string markedGolden(const CaseName& name, std::string png, std::string_view recipe) {
  return withMark(withText(std::move(png), kRecipeKeyword, recipe), goldenMark(name));
}

std::string encodeGolden(const CaseName& caseName, const Image& image, std::string_view recipe,
                         Simd simd) {
  return markedGolden(caseName, encodeCompactPng(image, simd), recipe);
}

}  // namespace gridcast::internal
