#include "recipe/golden_file.hpp"

#include "codec/image_reader.hpp"
#include "codec/png_notes.hpp"
#include "core/limits.hpp"
#include "recipe/recipe.hpp"

namespace gridcast::internal {
namespace {

constexpr Encoding kGoldenEncoding{ImageFormat::Png, PngEffort::Small};

}  // namespace

PngMark goldenMark(const std::string& caseName) { return {PngMark::Role::Golden, caseName}; }

std::string encodeGolden(const std::string& caseName, const Image& image, std::string_view recipe,
                         Simd simd) {
  std::string png = encodeImage(image, kGoldenEncoding, simd);
  return withMark(withText(std::move(png), kRecipeKeyword, recipe), goldenMark(caseName));
}

bool isBareGolden(const fs::path& file, Simd simd) {
  try {
    const Buffer bytes = readFile(file, limits::kImageBytes);
    const Image image = decodePicture(bytes.view(), simd).image;
    return image.format() == PixelFormat::Rgb8 &&
           bytes.view() == encodeImage(image, kGoldenEncoding, simd);
  } catch (const Error&) {
    return false;
  }
}

}  // namespace gridcast::internal
