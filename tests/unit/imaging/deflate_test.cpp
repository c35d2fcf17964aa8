#include <gtest/gtest.h>
#include <stb_image.h>

#include <bit>

#include "base/core/hash.hpp"
#include "imaging/codec/png_compact.hpp"
#include "imaging/codec/png_encoder.hpp"
#include "support/deflate_proof.hpp"

namespace gridcast::internal::testing {
namespace {

using Mode = PieceDeflater::Mode;

Color colorOfHash(std::uint64_t bits) {
  return opaque(std::bit_cast<Color>(static_cast<std::uint32_t>(bits)));
}

enum class Content { Noise, Black, Flat, Runs, Palette, Blocks, RepeatedRows, Shading, RareJumps };
constexpr int kContents = 9;

Image pictureOf(Content content, Size size, std::uint64_t seed) {
  return toImage(generateBitmap(size, [&](int x, int y) {
    const std::uint64_t bits = hashAt(seed, x, y);
    const auto level = static_cast<std::uint8_t>(x / 3 + y + bits % 5);
    switch (content) {
      case Content::Noise: return colorOfHash(bits);
      case Content::Black: return kBlack;
      case Content::Flat: return colorOfHash(scramble(seed));
      case Content::Runs:
        return colorOfHash(hashAt(seed, x / (1 + static_cast<int>(hashAt(seed, 0, y) % 300)), y));
      case Content::Palette: return colorOfHash(scramble(bits % (2 + seed % 900)));
      case Content::Blocks: return colorOfHash(scramble(hashAt(seed, (x + y / 2) / 7, y / 3) % 40));
      case Content::RepeatedRows: return colorOfHash(scramble(hashAt(seed, x, y / 4) % 3000));
      case Content::Shading: return Color{level, level, static_cast<std::uint8_t>(y)};
      case Content::RareJumps: break;
    }
    return bits % 997 == 0 ? colorOfHash(bits) : kWhite;
  }));
}

bool stbDecodesTo(const std::string& png, const Image& image) {
  int unused = 0;
  stbi_uc* samples = stbi_load_from_memory(bytesOf(png), static_cast<int>(png.size()), &unused,
                                           &unused, &unused, 3);
  const bool isSame =
      samples != nullptr && memoryOf(std::span(samples, image.bytes().size())) == image.bytes();
  stbi_image_free(samples);
  return isSame;
}

void expectSound(Content content, Size size) {
  const Image image = pictureOf(content, size, size.area());
  for (const Mode mode : {Mode::Phrases, Mode::Residuals}) {
    EXPECT_EQ(flawInDeflating(image, mode), "")
        << "content " << static_cast<int>(content) << ", " << size.width << " x " << size.height;
  }
  EXPECT_EQ(flawInMatching(image), "") << static_cast<int>(content) << ", " << size.width;
  EXPECT_TRUE(stbDecodesTo(encodeFastPng(image, bestSimd()), image)) << size.width;
}

TEST(Deflate, EveryWidthFromOneInflatesToWhatWentIn) {
  for (int width = 1; width <= 260; ++width) {
    for (int content = 0; content < kContents; ++content)
      expectSound(static_cast<Content>(content), {width, 1 + (width + content) % 9});
  }
}

TEST(Deflate, SoDoWholePiecesAndRowsAroundTheLengthOfTheWindow) {
  for (const Size size : {Size{1, 20'000}, {1000, 70}, {10'922, 5}, {10'923, 5}, {16'384, 8}}) {
    for (int content = 0; content < kContents; ++content)
      expectSound(static_cast<Content>(content), size);
  }
}

TEST(Deflate, NoiseHardlyGrowsAndFlatColourShrinks) {
  const auto share = [](Content content) {
    const Image image = pictureOf(content, {700, 400}, 1);
    return static_cast<double>(encodeFastPng(image, bestSimd()).size()) /
           static_cast<double>(image.bytes().size());
  };
  EXPECT_LT(share(Content::Noise), 1.002);  // A filter byte in 2,100, and the framing.
  EXPECT_LT(share(Content::Flat), 0.01);
}

TEST(Deflate, TheModeThatIsChosenMakesTheFewerBytes) {
  for (const Content content :
       {Content::Palette, Content::Blocks, Content::Runs, Content::Shading}) {
    const Image image = pictureOf(content, {1000, 64}, 20);
    Scanlines rows{nullptr, image.rowBytes(), image.size().height};
    Buffer memory(rows.size());
    rows.first = memory.data();
    const auto fresh = [&] {
      for (int y = 0; y < rows.count; ++y)
        std::copy_n(image.row(y), rows.rowBytes, rows.samples(y));
      return rows;
    };
    PieceDeflater deflater(bestSimd());
    const std::size_t phrases = deflater.compress(fresh(), Mode::Phrases).size();
    const std::size_t residuals = deflater.compress(fresh(), Mode::Residuals).size();
    EXPECT_EQ(deflater.choose(fresh()), phrases < residuals ? Mode::Phrases : Mode::Residuals)
        << static_cast<int>(content);
  }
}

TEST(Deflate, ACompactPngHoldsItsPictureAndIsTheSameOnEveryTarget) {
  for (const Size size : {Size{1, 1}, {1, 300}, {211, 127}, {211, 128}}) {
    for (int content = 0; content < kContents; ++content) {
      const Image image = pictureOf(static_cast<Content>(content), size, 20);
      const std::string png = encodeCompactPng(image, bestSimd());
      EXPECT_TRUE(stbDecodesTo(png, image)) << content << ", " << size.height;
      for (const Simd simd : supportedSimd()) EXPECT_TRUE(encodeCompactPng(image, simd) == png);
    }
  }
}

TEST(Huffman, CodesAreCompleteAndNoLongerThanAskedEvenForFibonacciCounts) {
  std::array<std::uint32_t, 30> counts{1, 1};
  for (std::size_t i = 2; i < counts.size(); ++i) counts[i] = counts[i - 1] + counts[i - 2];
  for (int longest = 5; longest <= 15; ++longest) {
    std::array<std::uint8_t, 30> lengths{};
    deflate::fitLengths(counts, longest, lengths);
    int kraftSum = 0;
    for (const int length : lengths) {
      ASSERT_TRUE(length >= 1 && length <= longest);
      kraftSum += 1 << (longest - length);
    }
    EXPECT_EQ(kraftSum, 1 << longest);
  }
}

}  // namespace
}  // namespace gridcast::internal::testing
