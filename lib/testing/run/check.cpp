#include "testing/run/check.hpp"

#include <fmt/format.h>

#include "imaging/codec/digest.hpp"
#include "imaging/codec/image_reader.hpp"
#include "imaging/codec/image_writer.hpp"
#include "imaging/codec/png_notes.hpp"
#include "testing/explain/explain.hpp"
#include "testing/explain/marked_map.hpp"

namespace gridcast::internal {
namespace {

std::string pngOf(const Image& image, Simd simd) {
  if (image.format() == PixelFormat::Rgba16)
    return pngOf(toImage(toBitmap(image), PixelFormat::Rgba8), simd);
  return encodeImage(image, {}, simd);
}

/// The picture carries all that `accept` needs to make the golden: its recipe, or its own file.
std::string acceptablePng(const Pair& pair, const Image& actual, Simd simd) {
  std::string png = pngOf(actual, simd);
  if (!pair.subject) return withAttachment(std::move(png), pair.actual.bytes.view());
  if (!pair.subject->actualIsOurs) return png;
  return withText(std::move(png), kRecipeKeyword,
                  pair.subject->source.recipeOf(pair.subject->shot));
}

Acceptance acceptanceOf(const Pair& pair, const CaseResult& result, std::string_view actualPng) {
  Acceptance acceptance{.found = result.status, .actualDigest = digestOf(actualPng)};
  if (pair.golden) acceptance.goldenDigest = digestOf(pair.golden->bytes.view());
  if (pair.unreadableGolden) acceptance.goldenDigest = pair.unreadableGolden->digest;
  if (pair.subject && !pair.subject->actualIsOurs)
    acceptance.refusal = "goldens come from gridcast itself, not from the program after \"--\"";
  if (!isUtf8(textOf(fileOf(result))))
    acceptance.refusal = "its name is not UTF-8, so the results cannot hold it; rename the file";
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

Image differenceOf(const Pair& pair, const FileComparison& compared, Simd simd) {
  return diffPicture(compared.imageOfA(*pair.golden), compared.comparison, pair.limits, simd);
}

ResultPictures examineFailure(const Pair& pair, const std::optional<FileComparison>& compared,
                              Simd simd, CaseResult& result) {
  const Image& actual = compared ? compared->imageOfB(pair.actual) : pair.actual.picture.image;
  ResultPictures pictures;
  pictures[PictureRole::Actual] = acceptablePng(pair, actual, simd);
  result.acceptance = acceptanceOf(pair, result, pictures[PictureRole::Actual]);
  if (!compared) return pictures;

  const Image& golden = compared->imageOfA(*pair.golden);
  const std::optional<std::string> recipe = readText(pair.golden->bytes.view(), kRecipeKeyword);
  auto [explanation, cells] =
      explain({golden, actual, compared->comparison, pair.limits, pair.subject, simd}, recipe);
  // One of our own goldens shows in a browser as it is; another may have a gamma chunk, say.
  pictures[PictureRole::Golden] = recipe && !pair.golden->picture.omission
                                      ? withoutMark(pair.golden->bytes.view())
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
