#include "testing/run/check.hpp"

#include <fmt/format.h>

#include "imaging/codec/digest.hpp"
#include "imaging/codec/image_reader.hpp"
#include "imaging/codec/image_writer.hpp"
#include "imaging/codec/png_16_bit.hpp"
#include "imaging/codec/png_compact.hpp"
#include "imaging/codec/png_file.hpp"
#include "imaging/codec/png_notes.hpp"
#include "testing/explain/explain.hpp"
#include "testing/explain/marked_map.hpp"
#include "testing/recipe/golden_file.hpp"

namespace gridcast::internal {
namespace {

std::string pngOf(const Image& image, Simd simd) {
  return image.format() == PixelFormat::Rgba16 ? encode16BitPng(image)
                                               : encodeImage(image, {}, simd);
}

/// The report decodes only the kinds of PNG that gridcast writes. An optimiser may make another.
bool isPlainRgb(const PictureFile& file) {
  const png::Header header = png::readHeader(file.bytes.view());
  return header.colorType == png::ColorType::Rgb && !header.interlaced &&
         file.picture.image.format() == PixelFormat::Rgb8 && !file.picture.omission;
}

/// The picture carries all that `accept` needs to make the golden: its recipe, or the golden's
/// file.
std::string acceptablePng(std::string png, const Pair& pair, const GoldenPlace& place, Simd simd) {
  if (pair.subject && pair.subject->actualIsOurs)
    return withText(std::move(png), kRecipeKeyword,
                    pair.subject->source.recipeOf(pair.subject->shot));
  return withAttachment(std::move(png), goldenBytesOf(pair, place, simd));
}

/// In the format that the name asks for, and with no mark.
std::string encodedAs(const fs::path& name, const PictureFile& file, Simd simd) {
  const Encoding encoding{outputFormatOf(name), PngEffort::Small};
  const Image& image = file.picture.image;
  const bool isPng =
      file.bytes.view().starts_with(png::kSignature) && encoding.format == ImageFormat::Png;
  if (image.format() == PixelFormat::Rgba16 || file.picture.omission) {
    if (isPng) return withoutMark(std::string(file.bytes.view()));
    throw Error({name}, "this picture can be stored whole only from a PNG and as a PNG");
  }
  const auto encode = [&](const Image& pixels) {
    return encoding.format == ImageFormat::Png && pixels.format() == PixelFormat::Rgb8
               ? encodeCompactPng(pixels, simd)
               : encodeImage(pixels, encoding, simd);
  };
  return file.picture.alphaIsSpareByte ? encode(toImage(toBitmap(image))) : encode(image);
}

Acceptance acceptanceOf(const Pair& pair, const CaseResult& result) {
  Acceptance acceptance{.found = result.status};
  if (pair.golden) acceptance.goldenDigest = digestOf(pair.golden->bytes.view());
  if (pair.unreadableGolden) acceptance.goldenDigest = pair.unreadableGolden->digest;
  if (pair.subject && !pair.subject->actualIsOurs && !result.golden.backend)
    acceptance.refusal = std::string(kOnlyOwnGoldens);
  if (!isUtf8(textOf(result.golden.target())))
    acceptance.refusal = "its name is not UTF-8, so the results cannot hold it; rename the file";
  if (result.kind == RunKind::Revisions) acceptance.refusal = kNothingToAccept;
  return acceptance;
}

}  // namespace

void Pair::takeGolden(const fs::path& file, Buffer bytes, Simd simd) {
  try {
    Picture picture = blame({file}, [&] { return decodePicture(bytes.view(), simd); });
    golden = {textOf(file), std::move(picture), std::move(bytes)};
  } catch (const Error& error) {
    unreadableGolden = {error.what(), digestOf(bytes.view())};
  }
}

std::optional<FileComparison> recordVerdict(const Pair& pair, Simd simd, CaseResult& result) {
  result.limits = pair.limits.toString();
  if (pair.subject) result.traits = traitsOf(pair.subject->scene(), pair.subject->shot);
  if (!pair.golden) {
    result.status = pair.unreadableGolden ? Status::Error : Status::Missing;
    if (pair.unreadableGolden) result.message = pair.unreadableGolden->message;
    return std::nullopt;
  }
  FileComparison compared = compareFiles(*pair.golden, pair.actual, pair.limits, simd);
  Comparison& comparison = compared.comparison;
  result.warnings.insert(result.warnings.end(), compared.warnings.begin(), compared.warnings.end());
  result.status = comparison.verdict == Verdict::Same ? Status::Pass : Status::Fail;
  result.pixels = comparison.pixels;
  result.message = fmt::format("{} ({})", comparison.summary(), result.limits);
  // A result outlives its pictures, so it keeps nothing of their size.
  Raster<std::uint8_t> marks = std::exchange(comparison.marks, {});
  result.comparison = comparison;
  comparison.marks = std::move(marks);
  return compared;
}

std::string goldenBytesOf(const Pair& pair, const GoldenPlace& place, Simd simd) {
  if (!pair.subject && !pair.isFromLibrary) return std::string(pair.actual.bytes.view());
  const fs::path name = place.target();
  std::string bytes = encodedAs(name, pair.actual, simd);
  if (pair.subject)
    return markedGolden(place.targetName(), std::move(bytes),
                        pair.subject->source.recipeOf(pair.subject->shot));
  if (outputFormatOf(name) == ImageFormat::Png)
    return withMark(std::move(bytes), {Purpose::LibraryImage, textOf(name.filename())});
  const Comparison loss =
      compare(decodePicture(bytes, simd).image, pair.actual.picture.image, pair.limits, simd);
  if (loss.verdict == Verdict::Same) return bytes;
  throw Error({name}, "this format cannot hold the picture, so use PNG; " + loss.summary());
}

Image differenceOf(const Pair& pair, const FileComparison& compared, Simd simd) {
  return diffPicture(compared.imageOfA(*pair.golden), compared.comparison, pair.limits, simd);
}

ResultPictures examineFailure(const Pair& pair, const std::optional<FileComparison>& compared,
                              Simd simd, CaseResult& result) {
  const Image& actual = compared ? compared->imageOfB(pair.actual) : pair.actual.picture.image;
  ResultPictures pictures;
  std::string& png = pictures[PictureRole::Actual] = pngOf(actual, simd);
  result.acceptance = acceptanceOf(pair, result);
  try {
    if (result.canBeAccepted()) png = acceptablePng(png, pair, result.golden, simd);
  } catch (const Error& error) {
    result.acceptance->refusal = error.what();
  }
  result.acceptance->actualDigest = digestOf(png);
  if (!compared) return pictures;

  const Image& golden = compared->imageOfA(*pair.golden);
  const std::optional<std::string> recipe = readText(pair.golden->bytes.view(), kRecipeKeyword);
  auto [explanation, cells] =
      explain({golden, actual, compared->comparison, pair.limits, pair.subject, simd}, recipe);
  // One of our own goldens shows in a browser as it is; another may have a gamma chunk, say.
  pictures[PictureRole::Golden] = recipe && isPlainRgb(*pair.golden)
                                      ? withoutMark(std::string(pair.golden->bytes.view()))
                                      : pngOf(golden, simd);
  pictures[PictureRole::Diff] = pngOf(differenceOf(pair, *compared, simd), simd);
  if (!explanation.changes.empty()) {
    pictures[PictureRole::Map] =
        pngOf(markedMap(pair.subject->scene().world, pair.subject->shot, cells), simd);
  }
  result.explanation = std::move(explanation);
  return pictures;
}

void addOrphanPictures(RunResult& result, const fs::path& goldens, Simd simd) {
  constexpr std::size_t kMostPictures = 50;
  constexpr std::size_t kMostBytes = std::size_t{16} << 20;
  std::size_t bytes = 0;
  for (std::size_t i = 0; i < std::min(result.orphans.size(), kMostPictures) && bytes < kMostBytes;
       ++i) {
    try {
      const std::string png =
          pngOf(readPictureFile(goldens / result.orphans[i], simd).picture.image, simd);
      bytes += png.size();
      result.orphanPictures[result.orphans[i]] = png;
    } catch (const Error&) {
      // The report shows it without a picture.
    }
  }
}

}  // namespace gridcast::internal
