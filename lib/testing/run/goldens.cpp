#include "testing/run/goldens.hpp"

#include <fmt/format.h>

#include "imaging/codec/digest.hpp"

namespace gridcast::internal {

fs::path Goldens::locate(GoldenPlace& place) const {
  place.usesOwn = place.backend && isOccupied(folder_ / place.target());
  return folder_ / place.used();
}

void Goldens::load(Pair& pair, CaseResult& result) const {
  const fs::path file = locate(result.golden);
  if (pair.subject)
    pair.subject->goldenIsOurs = pair.subject->actualIsOurs || !result.golden.usesOwn;
  refuseOtherSpelling(folder_, result.golden.used());
  if (isMissing(file)) {
    result.message = "there is no golden " + textOf(file);
  } else {
    pair.takeGolden(file, readFile(file, limits::kImageBytes), simd_);
  }
}

std::optional<std::string> Goldens::sharedEqualTo(const PictureFile& picture,
                                                  const GoldenPlace& place) const {
  if (!place.usesOwn ||
      resolved(folder_ / place.shared()) ==
          resolved(folder_ / place.target().parent_path()) / place.target().filename())
    return std::nullopt;
  try {
    const PictureFile shared = readPictureFile(folder_ / place.shared(), simd_);
    if (compareFiles(shared, picture, {}, simd_).comparison.verdict == Verdict::Same)
      return digestOf(shared.bytes.view());
  } catch (const Error&) {
    // One that is missing or unreadable equals nothing.
  }
  return std::nullopt;
}

void Goldens::noteIfRedundant(const Pair& pair, CaseResult& result) const {
  if (const auto shared = sharedEqualTo(*pair.golden, result.golden)) {
    result.redundant = {result.golden.target(), digestOf(pair.golden->bytes.view()),
                        SharedGolden{result.golden.shared(), *shared}};
  }
}

ResultPictures Goldens::check(const Pair& pair, CaseResult& result) const {
  return examine(pair, recordVerdict(pair, simd_, result), result);
}

ResultPictures Goldens::examine(const Pair& pair, const std::optional<FileComparison>& compared,
                                CaseResult& result) const {
  if (result.status == Status::Pass) {
    noteIfRedundant(pair, result);
    return {};
  }
  ResultPictures pictures = examineFailure(pair, compared, simd_, result);
  Acceptance& acceptance = *result.acceptance;
  if (result.golden.backend && !result.golden.usesOwn)
    acceptance.sharedDigest = std::exchange(acceptance.goldenDigest, "");
  if (const auto shared = sharedEqualTo(pair.actual, result.golden)) {
    acceptance.sharedDigest = *shared;
    acceptance.takesShared = true;
  }
  try {
    ownership_.golden(folder_, result.golden.target());
  } catch (const Error& error) {
    if (acceptance.refusal.empty()) acceptance.refusal = error.what();
  }
  return pictures;
}

bool Goldens::needsUpdate(Pair& pair, const CompareLimits& limits, CaseResult& result) const {
  result.limits = pair.limits.toString();
  try {
    load(pair, result);
    if (pair.unreadableGolden) throw Error(pair.unreadableGolden->message);
    result.message = "new";
    if (!pair.golden) return true;
    const auto [comparison, warnings, opaque] =
        compareFiles(*pair.golden, pair.actual, limits, simd_);
    result.warnings.insert(result.warnings.end(), warnings.begin(), warnings.end());
    result.pixels = comparison.pixels;
    result.message = comparison.summary();
    if (comparison.verdict != Verdict::Same) return true;
    noteIfRedundant(pair, result);
    return false;
  } catch (const Error& error) {
    result.message = fmt::format("replaces a golden that could not be read: {}", error.what());
    return true;
  }
}

void Goldens::update(const Pair& pair, CaseResult& result) const {
  GoldenPlace& place = result.golden;
  const Permit permit = ownership_.golden(folder_, place.target());
  const bool takesShared = sharedEqualTo(pair.actual, place).has_value();
  if (takesShared) {
    permit.remove();
    result.message += "; it now equals the shared golden, so the back end's own is deleted";
  } else {
    permit.write(goldenBytesOf(pair, place, simd_));
  }
  place.usesOwn = place.backend && !takesShared;
  result.status = Status::Updated;
}

}  // namespace gridcast::internal
