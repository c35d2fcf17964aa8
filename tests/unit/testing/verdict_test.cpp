#include "testing/verdict/verdict.hpp"

#include <gtest/gtest.h>

#include "testing/run/check.hpp"

namespace gridcast::internal {
namespace {

constexpr Color kGrey{100, 100, 100};

/// 8 x 4 pixels of one colour, but for the one at (5, 2).
PictureFile fileWith(Color most, Color one) {
  Bitmap bitmap({8, 4}, most);
  bitmap.at(5, 2) = one;
  return {"file", {toImage(bitmap, PixelFormat::Rgba8)}};
}

PictureFile withSpareByte(PictureFile file) {
  file.picture.alphaIsSpareByte = true;
  return file;
}

TEST(Verdict, CountsThePixelsBeyondTheLimits) {
  const PictureFile a = fileWith(kGrey, kGrey);
  const PictureFile b = fileWith(kGrey, {100, 103, 100});
  const Comparison exact = compareFiles(a, b, {}, Simd::Scalar).comparison;
  EXPECT_EQ(exact.verdict, Verdict::Different);
  EXPECT_EQ(exact.pixels, 1);
  EXPECT_EQ(exact.maxDelta, 3);
  EXPECT_EQ(compareFiles(a, b, {.tolerance = 2}, Simd::Scalar).comparison.verdict,
            Verdict::Different);
  EXPECT_EQ(compareFiles(a, b, {.tolerance = 3}, Simd::Scalar).comparison.verdict, Verdict::Same);
}

TEST(Verdict, LeavesOutAnUnusedByteWithoutChangingTheFile) {
  const PictureFile bmp = withSpareByte(fileWith(kGrey, {100, 100, 100, 7}));
  const FileComparison compared = compareFiles(fileWith(kGrey, kGrey), bmp, {}, Simd::Scalar);
  EXPECT_EQ(compared.comparison.verdict, Verdict::Same);
  EXPECT_EQ(compared.warnings.size(), 1U);
  EXPECT_EQ(compared.imageOfB(bmp).colorAt(5, 2).a, 255);
  EXPECT_EQ(bmp.picture.image.colorAt(5, 2).a, 7);
}

TEST(Verdict, TwoUnusedBytesHideNeitherColourNorAlpha) {
  const PictureFile a = withSpareByte(fileWith(kGrey, {1, 1, 1, 0}));
  for (const Color other : {Color{2, 1, 1, 0}, Color{1, 1, 1, 9}}) {
    const PictureFile b = withSpareByte(fileWith(kGrey, other));
    EXPECT_EQ(compareFiles(a, b, {}, Simd::Scalar).comparison.pixels, 1);
  }
}

TEST(Verdict, CallsNoFilesTheSameOfWhichAPartWasNotCompared) {
  PictureFile animation = fileWith(kGrey, kGrey);
  animation.picture.omission = Omission::LaterFrames;
  animation.bytes = Buffer(1);
  EXPECT_THROW(compareFiles(animation, fileWith(kGrey, kGrey), {}, Simd::Scalar), Error);
  EXPECT_EQ(compareFiles(animation, fileWith(kGrey, kBlack), {}, Simd::Scalar).comparison.pixels,
            1);
}

TEST(Verdict, IsRecordedWithoutExplainingOrDrawingAnything) {
  const Pair pair{fileWith(kGrey, kGrey), fileWith(kGrey, kBlack)};
  CaseResult result;
  const auto compared = recordVerdict(pair, Simd::Scalar, result);
  EXPECT_EQ(result.status, Status::Fail);
  EXPECT_EQ(result.pixels, 1);
  EXPECT_FALSE(result.explanation);
  EXPECT_FALSE(result.acceptance);

  const ResultPictures pictures = examineFailure(pair, compared, Simd::Scalar, result);
  EXPECT_EQ(pictures.size(), 3U);
  EXPECT_TRUE(result.canBeAccepted());
  EXPECT_TRUE(result.pictures.empty());
}

TEST(Verdict, TellsAMissingGoldenFromAnUnreadableOne) {
  Pair pair{.actual = fileWith(kGrey, kGrey)};
  CaseResult result;
  EXPECT_FALSE(recordVerdict(pair, Simd::Scalar, result));
  EXPECT_EQ(result.status, Status::Missing);
  pair.takeGolden("a.png", Buffer(0), Simd::Scalar);
  EXPECT_FALSE(recordVerdict(pair, Simd::Scalar, result));
  EXPECT_EQ(result.status, Status::Error);
  EXPECT_EQ(result.message, "a.png: the file is empty");
}

}  // namespace
}  // namespace gridcast::internal
