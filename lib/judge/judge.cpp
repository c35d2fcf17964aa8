#include "judge/judge.hpp"

#include <fmt/format.h>

#include "explain/explain.hpp"

namespace gridcast::internal {

void Judge::decide(Pair& pair, CaseResult& result) const {
  result.limits = pair.limits.toString();
  if (pair.subject) result.traits = traitsOf(pair.subject->scene, pair.subject->shot);
  if (!pair.golden) {
    result.status = Status::Missing;
    return keep(Evidence::Actual, pair.actual.picture.image, result);
  }
  auto [comparison, warnings] = compareSpecimens(*pair.golden, pair.actual, pair.limits, simd_);
  result.warnings.insert(result.warnings.end(), warnings.begin(), warnings.end());
  result.status = comparison.verdict == Verdict::Same ? Status::Pass : Status::Fail;
  result.pixels = comparison.pixels;
  result.message = fmt::format("{} ({})", comparison.summary(), result.limits);
  if (result.status == Status::Fail && keep_) examineFailure(pair, comparison, result);
  comparison.marks = {};
  result.comparison = std::move(comparison);
}

void Judge::examineFailure(const Pair& pair, const Comparison& comparison,
                           CaseResult& result) const {
  const Image& golden = pair.golden->picture.image;
  const Image& actual = pair.actual.picture.image;
  keep(Evidence::Golden, golden, result);
  keep(Evidence::Actual, actual, result);
  keep(Evidence::Diff, diffPicture(golden, comparison, pair.limits, simd_), result);
  if (!pair.subject || comparison.verdict == Verdict::SizeMismatch) return;
  const auto& [scene, shot, actualIsOurs] = *pair.subject;
  if (golden.size() != scene.lens.resolution) return;
  result.explanation = explain({scene, shot, golden, actual, comparison, actualIsOurs, simd_});
  keep(Evidence::Map, markedMap(scene, shot, result.explanation->cells), result);
}

void Judge::keep(Evidence evidence, const Image& image, CaseResult& result) const {
  if (!keep_) return;
  if (image.format() == PixelFormat::Rgba16)
    return keep(evidence, toImage(toBitmap(image), PixelFormat::Rgba8), result);
  if (const auto picture = keep_(result.name, evidence, image))
    result.pictures[evidence] = *picture;
}

}  // namespace gridcast::internal
