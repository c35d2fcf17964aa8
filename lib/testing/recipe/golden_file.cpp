#include "testing/recipe/golden_file.hpp"

#include "imaging/codec/png_notes.hpp"
#include "testing/recipe/recipe.hpp"

namespace gridcast::internal {

std::string encodeGolden(const CaseName& caseName, const Image& image, std::string_view recipe,
                         Simd simd) {
  std::string png = encodeImage(image, {ImageFormat::Png, PngEffort::Small}, simd);
  return withMark(withText(std::move(png), kRecipeKeyword, recipe), goldenMark(caseName));
}

}  // namespace gridcast::internal
