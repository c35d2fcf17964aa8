#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "api/public_errors.hpp"
#include "base/core/error.hpp"
#include "base/core/limits.hpp"
#include "base/system/machine.hpp"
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

internal::Image toInternal(const Image& image) {
  const internal::Size size{image.width, image.height};
  if (std::min(size.width, size.height) < 1 ||
      std::max(size.width, size.height) > internal::limits::kImageSide ||
      (image.channels != 3 && image.channels != 4) ||
      image.samples.size() != size.area() * image.channels) {
    throw Error(
        "an Image needs 1 to 16384 pixels a side, 3 or 4 channels, and width x height x channels "
        "samples");
  }
  internal::Image copy(
      size, image.channels == 3 ? internal::PixelFormat::Rgb8 : internal::PixelFormat::Rgba8);
  std::memcpy(copy.row(0), image.samples.data(), image.samples.size());
  return copy;
}

internal::CompareLimits toInternal(const Limits& given) {
  std::vector<internal::Rect> ignore;
  for (const auto& [x, y, width, height] : given.ignore) {
    if (std::min({x, y, width, height}) < 0)
      throw Error("an ignored area cannot have a negative place or size");
    ignore.push_back({x, y, width, height});
  }
  if (given.tolerance < 0 || given.tolerance > 255 || given.shift < 0 ||
      given.shift > internal::limits::kShift || given.maxPixels < 0 ||
      !(given.perceptual.value_or(0) >= 0 && given.perceptual.value_or(0) <= 1)) {
    throw Error(
        "Limits need a tolerance of 0 to 255, a shift of 0 to 32, perceptual 0 to 1 and maxPixels "
        "from 0");
  }
  return {given.tolerance,
          internal::PixelBudget{std::min(static_cast<double>(given.maxPixels), 1e15)}, ignore,
          given.shift, given.perceptual};
}

/// The mark keeps `gridcast test` from reporting a program's own golden as an orphan.
internal::Mark markOf(const std::filesystem::path& file) {
  return {internal::Purpose::LibraryImage, internal::textOf(file.filename())};
}

/// In the format that the file's name asks for.
std::string encodedFor(const std::filesystem::path& file, const Image& image) {
  const internal::Encoding encoding{internal::outputFormatOf(file), internal::PngEffort::Small};
  std::string bytes = encodeImage(toInternal(image), encoding, internal::bestSimd());
  if (encoding.format != internal::ImageFormat::Png) return bytes;
  return withMark(std::move(bytes), markOf(file));
}

/// Why the golden was not written, if its format would lose more than the limits allow.
std::optional<std::string> updateGolden(const Image& actual, const std::filesystem::path& golden,
                                        const Limits& limits) {
  std::string bytes = encodedFor(golden, actual);
  const Difference loss =
      compare(toPublic(internal::decodePicture(bytes, internal::bestSimd()).image), actual, limits);
  if (!loss.same) return "this format cannot hold the picture, so use PNG; " + loss.summary;
  internal::Ownership().golden(golden.parent_path(), golden.filename()).write(std::move(bytes));
  return std::nullopt;
}

/// Says where the picture of a failed check is, or why it could not be saved.
std::string saveActual(const Image& actual, const std::filesystem::path& golden) {
  const std::filesystem::path folder = golden.parent_path().filename();
  const std::filesystem::path file = "gridcast-results" / (folder == ".." ? "" : folder) /
                                     golden.filename().replace_extension(".actual.png");
  try {
    internal::Ownership()
        .chosen(file, markOf(file), "rename the golden")
        .write(internal::withoutMark(encodedFor(file, actual)));
    return "the picture is in " + internal::textOf(file);
  } catch (const internal::Error& error) {
    return fmt::format("the picture was not saved ({})", error.what());
  }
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
    std::string bytes = encodedFor(file, image);
    internal::Ownership().named(file, internal::FileKind::Picture).write(std::move(bytes));
  });
}

Difference compare(const Image& a, const Image& b, const Limits& limits) {
  return withPublicErrors([&]() -> Difference {
    const internal::Comparison result =
        internal::compare(toInternal(a), toInternal(b), toInternal(limits), internal::bestSimd());
    return {result.verdict == internal::Verdict::Same, result.pixels, result.maxDelta,
            result.summary()};
  });
}

std::optional<std::string> blindnessOf(const Limits& limits, int width, int height) {
  return withPublicErrors([&] { return toInternal(limits).blindness({width, height}); });
}

std::optional<std::string> checkGolden(const Image& actual, const std::filesystem::path& golden,
                                       const Limits& limits, std::string_view howToUpdate) {
  return withPublicErrors([&]() -> std::optional<std::string> {
    const bool updates = internal::environmentValue("GRIDCAST_UPDATE") == "1";
    std::optional<std::string> problem = "the golden is missing";
    if (internal::isOccupied(golden)) {
      const Difference difference = compare(readImage(golden), actual, updates ? Limits{} : limits);
      if (difference.same) return std::nullopt;
      problem = difference.summary;
    }
    problem = updates ? updateGolden(actual, golden, limits)
                      : fmt::format("{}; {}, and {} accepts it", *problem,
                                    saveActual(actual, golden), howToUpdate);
    if (!problem) return std::nullopt;
    return internal::messageAt({golden}, *problem);
  });
}

}  // namespace gridcast::v1
