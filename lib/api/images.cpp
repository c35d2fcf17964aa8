#include "api/conversions.hpp"
#include "api/public_errors.hpp"
#include "base/core/error.hpp"
#include "imaging/codec/image_reader.hpp"
#include "imaging/codec/image_writer.hpp"
#include "imaging/compare/compare.hpp"
#include "ownership/ownership.hpp"

namespace gridcast::v1 {
namespace {

Image toPublic(const internal::Image& image) {
  if (image.format() == internal::PixelFormat::Rgba16)
    throw Error("an Image cannot hold 16-bit samples");
  return {image.size().width,
          image.size().height,
          static_cast<int>(internal::bytesPerPixel(image.format())),
          {image.row(0), image.row(image.size().height)}};
}

}  // namespace

Image readImage(const std::filesystem::path& file) {
  return withPublicErrors([&] {
    const internal::Picture picture = internal::readPicture(file, internal::bestSimd());
    if (picture.omission) {
      throw Error(internal::messageAt(
          {internal::textOf(file)},
          std::string("an Image cannot hold ").append(nameOf(*picture.omission))));
    }
    return toPublic(picture.image);
  });
}

void writeImage(const std::filesystem::path& file, const Image& image) {
  withPublicErrors([&] {
    const internal::Encoding encoding{internal::outputFormatOf(file), internal::PngEffort::Small};
    const internal::Image pixels = internal::imageFrom(image);
    std::string bytes = internal::blame(
        {file}, [&] { return encodeImage(pixels, encoding, internal::bestSimd()); });
    // The mark keeps `gridcast test` from reporting a program's own golden as an orphan.
    if (encoding.format == internal::ImageFormat::Png) {
      bytes = internal::withMark(
          std::move(bytes), {internal::Purpose::LibraryImage, internal::textOf(file.filename())});
    }
    internal::Ownership().named(file, internal::FileKind::Picture).write(std::move(bytes));
  });
}

Difference compare(const Image& a, const Image& b, const Limits& limits) {
  return withPublicErrors([&]() -> Difference {
    const internal::Comparison result =
        internal::compare(internal::imageFrom(a), internal::imageFrom(b),
                          internal::limitsFrom(limits), internal::bestSimd());
    return {result.verdict == internal::Verdict::Same, result.pixels, result.maxDelta,
            result.summary()};
  });
}

std::optional<std::string> blindnessOf(const Limits& limits, int width, int height) {
  return withPublicErrors([&] { return internal::limitsFrom(limits).blindness({width, height}); });
}

}  // namespace gridcast::v1
