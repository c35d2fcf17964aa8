#include "testing/judge/judge.hpp"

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

}  // namespace

void Pair::takeGolden(const std::string& name, Buffer file, Simd simd) {
  try {
    Picture picture = blame({name}, [&] { return decodePicture(file.view(), simd); });
    golden = {name, std::move(picture), std::move(file)};
  } catch (const Error& error) {
    unreadableGolden = {error.what(), digestOf(file.view())};
  }
}

void Judge::decide(Pair& pair, CaseResult& result) const {
  result.limits = pair.limits.toString();
  if (pair.subject) result.traits = traitsOf(pair.subject->scene(), pair.subject->shot);
  if (!pair.golden) {
    result.status = pair.unreadableGolden ? Status::Error : Status::Missing;
    if (pair.unreadableGolden) result.message = pair.unreadableGolden->message;
    if (folder_ != nullptr) keepActual(pair, result);
    return;
  }
  auto [comparison, warnings] = compareSpecimens(*pair.golden, pair.actual, pair.limits, simd_);
  result.warnings.insert(result.warnings.end(), warnings.begin(), warnings.end());
  result.status = comparison.verdict == Verdict::Same ? Status::Pass : Status::Fail;
  result.pixels = comparison.pixels;
  result.message = fmt::format("{} ({})", comparison.summary(), result.limits);
  if (result.status == Status::Fail && (folder_ != nullptr || takeDifference_))
    examineFailure(pair, comparison, result);
  comparison.marks = {};
  result.comparison = std::move(comparison);
}

void Judge::examineFailure(const Pair& pair, const Comparison& comparison,
                           CaseResult& result) const {
  const Image& golden = pair.golden->picture.image;
  const Image difference = diffPicture(golden, comparison, pair.limits, simd_);
  if (takeDifference_) takeDifference_(result, difference);
  if (folder_ == nullptr) return;

  const std::string_view goldenFile = pair.golden->file.view();
  const std::optional<std::string> recipe = readText(goldenFile, kRecipeKeyword);
  // One of our own goldens shows in a browser as it is; another may have a gamma chunk, say.
  keep(Evidence::Golden,
       recipe && !pair.golden->picture.omission ? withoutMark(goldenFile) : pngOf(golden, simd_),
       result);
  keep(Evidence::Diff, pngOf(difference, simd_), result);
  keepActual(pair, result);

  auto [explanation, cells] = explain(
      {golden, pair.actual.picture.image, comparison, pair.limits, pair.subject, simd_}, recipe);
  if (!explanation.changes.empty())
    keep(Evidence::Map,
         pngOf(markedMap(pair.subject->scene().world, pair.subject->shot, cells), simd_), result);
  result.explanation = std::move(explanation);
}

/// The picture carries all that `accept` needs to make the golden: its recipe, or its own file.
void Judge::keepActual(const Pair& pair, CaseResult& result) const {
  Acceptance& acceptance = result.acceptance.emplace(Acceptance{result.status});
  if (pair.golden) acceptance.goldenDigest = digestOf(pair.golden->file.view());
  if (pair.unreadableGolden) acceptance.goldenDigest = pair.unreadableGolden->digest;
  std::string png = pngOf(pair.actual.picture.image, simd_);
  if (!pair.subject) {
    png = withAttachment(std::move(png), pair.actual.file.view());
  } else if (pair.subject->actualIsOurs) {
    png =
        withText(std::move(png), kRecipeKeyword, pair.subject->source.recipeOf(pair.subject->shot));
  } else {
    acceptance.refusal = "goldens come from gridcast itself, not from the program after \"--\"";
  }
  if (!isUtf8(fileOf(result)))
    acceptance.refusal = "its name is not UTF-8, so the results cannot hold it; rename the file";
  acceptance.actualDigest = digestOf(png);
  keep(Evidence::Actual, png, result);
}

void Judge::keep(Evidence evidence, std::string_view png, CaseResult& result) const {
  const SavedPicture picture = folder_->keep(result.name, evidence, png);
  result.pictures[evidence] = picture;
}

void keepOrphanPictures(RunResult& result, const fs::path& goldens, Simd simd) {
  constexpr std::size_t kMostPictures = 50;
  constexpr std::size_t kMostBytes = std::size_t{16} << 20;
  std::size_t bytes = 0;
  for (std::size_t i = 0; i < std::min(result.orphans.size(), kMostPictures) && bytes < kMostBytes;
       ++i) {
    try {
      const std::string png =
          pngOf(readSpecimen(goldens / result.orphans[i], simd).picture.image, simd);
      bytes += png.size();
      result.orphanPictures[result.orphans[i]] = png;
    } catch (const Error&) {
      // The report shows it without a picture.
    }
  }
}

}  // namespace gridcast::internal
