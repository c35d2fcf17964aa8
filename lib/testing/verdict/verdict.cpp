#include "testing/verdict/verdict.hpp"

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

bool hasDoubtfulAlpha(const Picture& picture) {
  return picture.alphaIsSpareByte && !isOpaque(picture.image);
}

/// The spare byte of a BMP cannot be meant as alpha if the picture should equal an opaque one.
std::optional<Image> withoutSpareByte(const PictureFile& file, const Picture& other,
                                      Warnings& warnings) {
  if (!hasDoubtfulAlpha(file.picture) || !isOpaque(other.image)) return std::nullopt;
  warnings.push_back(messageAt(
      {file.name}, "its header declares no alpha, so the fourth byte of each pixel was left out"));
  return withoutAlpha(file.picture.image);
}

void refuseOmissions(const PictureFile& a, const PictureFile& b) {
  if ((!a.picture.omission && !b.picture.omission) || a.bytes.view() == b.bytes.view()) return;
  const PictureFile& partial = a.picture.omission ? a : b;
  throw Error(
      {partial.name},
      fmt::format(
          "gridcast cannot compare {}, so it cannot tell whether this file is the same as {}",
          nameOf(*partial.picture.omission), (a.picture.omission ? b : a).name));
}

}  // namespace

PictureFile decodePictureFile(std::string name, Buffer bytes, Simd simd) {
  Picture picture = blame({name}, [&] { return decodePicture(bytes.view(), simd); });
  return {std::move(name), std::move(picture), std::move(bytes)};
}

PictureFile readPictureFile(const fs::path& file, Simd simd) {
  return decodePictureFile(inputName(file), readFile(file, limits::kImageBytes), simd);
}

FileComparison compareFiles(const PictureFile& a, const PictureFile& b, const CompareLimits& limits,
                            Simd simd) {
  FileComparison result;
  auto& [comparison, warnings, opaque] = result;
  for (const PictureFile* side : {&a, &b}) {
    if (side->picture.isTurnedByExif) warnings.push_back(messageAt({side->name}, kExifWarning));
  }
  opaque = {withoutSpareByte(a, b.picture, warnings), withoutSpareByte(b, a.picture, warnings)};
  // Spare bytes in both files may be alpha or not, so the pictures must be the same either way.
  const bool isDoubtful = hasDoubtfulAlpha(a.picture) && hasDoubtfulAlpha(b.picture);
  if (isDoubtful) opaque = {withoutAlpha(a.picture.image), withoutAlpha(b.picture.image)};
  comparison = compare(result.imageOfA(a), result.imageOfB(b), limits, simd);
  if (isDoubtful && comparison.verdict == Verdict::Same) {
    opaque = {};
    comparison = compare(a.picture.image, b.picture.image, limits, simd);
    if (comparison.verdict != Verdict::Same) {
      warnings.push_back(messageAt(
          {b.name}, "only alpha differs, which here is the byte that a 32-bit BMP leaves unused"));
    }
  }
  if (comparison.verdict != Verdict::Same) return result;
  refuseOmissions(a, b);
  if (auto blindness = limits.blindness(comparison.sizeA))
    warnings.push_back(std::move(*blindness));
  return result;
}

}  // namespace gridcast::internal
