#include "testing/judge/specimen.hpp"

#include <fmt/format.h>

#include "base/core/limits.hpp"
#include "imaging/codec/image_reader.hpp"

namespace gridcast::internal {
namespace {

bool isOpaque(const Image& image) {
  if (image.format() == PixelFormat::Rgb8) return true;
  for (int y = 0; y < image.size().height; ++y) {
    for (int x = 0; x < image.size().width; ++x) {
      if (image.colorAt(x, y).a != 255) return false;
    }
  }
  return true;
}

Image withoutAlpha(const Image& image) { return toImage(toBitmap(image), PixelFormat::Rgb8); }

bool hasDoubtfulAlpha(const Specimen& specimen) {
  return specimen.picture.alphaIsSpareByte && !isOpaque(specimen.picture.image);
}

/// The spare byte of a BMP cannot be meant as alpha if the picture should equal an opaque one.
void settleSpareByte(Specimen& specimen, const Specimen& other, Warnings& warnings) {
  if (!hasDoubtfulAlpha(specimen) || !isOpaque(other.picture.image)) return;
  specimen.picture.image = withoutAlpha(specimen.picture.image);
  warnings.push_back(
      messageAt({specimen.name},
                "its header declares no alpha, so the fourth byte of each pixel was left out"));
}

/// Spare bytes in both files may be alpha or not, so the pictures must be the same either way.
Comparison compareBothWays(Specimen& a, Specimen& b, const CompareLimits& limits, Simd simd,
                           Warnings& warnings) {
  Image opaqueA = withoutAlpha(a.picture.image);
  Image opaqueB = withoutAlpha(b.picture.image);
  Comparison comparison = compare(opaqueA, opaqueB, limits, simd);
  if (comparison.verdict != Verdict::Same) {
    a.picture.image = std::move(opaqueA);
    b.picture.image = std::move(opaqueB);
    return comparison;
  }
  comparison = compare(a.picture.image, b.picture.image, limits, simd);
  if (comparison.verdict != Verdict::Same) {
    warnings.push_back(messageAt(
        {b.name}, "only alpha differs, which here is the byte that a 32-bit BMP leaves unused"));
  }
  return comparison;
}

void refuseOmissions(const Specimen& a, const Specimen& b) {
  if ((!a.picture.omission && !b.picture.omission) || a.file.view() == b.file.view()) return;
  const Specimen& partial = a.picture.omission ? a : b;
  throw Error(
      {partial.name},
      fmt::format(
          "gridcast cannot compare {}, so it cannot tell whether this file is the same as {}",
          nameOf(*partial.picture.omission), (a.picture.omission ? b : a).name));
}

}  // namespace

Specimen decodeSpecimen(std::string name, Buffer file, Simd simd) {
  Picture picture = blame({name}, [&] { return decodePicture(file.view(), simd); });
  return {std::move(name), std::move(picture), std::move(file)};
}

Specimen readSpecimen(const fs::path& file, Simd simd) {
  return decodeSpecimen(inputName(file), readFile(file, limits::kImageBytes), simd);
}

Likeness compareSpecimens(Specimen& a, Specimen& b, const CompareLimits& limits, Simd simd) {
  Warnings warnings;
  for (const Specimen* side : {&a, &b}) {
    if (side->picture.isTurnedByExif) warnings.push_back(messageAt({side->name}, kExifWarning));
  }
  settleSpareByte(a, b, warnings);
  settleSpareByte(b, a, warnings);
  Comparison comparison = hasDoubtfulAlpha(a) && hasDoubtfulAlpha(b)
                              ? compareBothWays(a, b, limits, simd, warnings)
                              : compare(a.picture.image, b.picture.image, limits, simd);
  if (comparison.verdict == Verdict::Same) {
    refuseOmissions(a, b);
    if (auto blindness = limits.blindness(comparison.sizeA))
      warnings.push_back(std::move(*blindness));
  }
  return {std::move(comparison), std::move(warnings)};
}

}  // namespace gridcast::internal
