#include <gtest/gtest.h>
#include <stb_image.h>

#include <cstdlib>
#include <cstring>
#include <fstream>

#include "base/core/error.hpp"
#include "base/core/hash.hpp"
#include "imaging/codec/image_reader.hpp"
#include "imaging/codec/image_writer.hpp"
#include "imaging/codec/png_encoder.hpp"
#include "imaging/codec/png_file.hpp"
#include "imaging/codec/y4m.hpp"
#include "imaging/codec/zlib.hpp"

namespace gridcast::internal::testing {
namespace {

/// Blocks of noise, so that both row filters get chosen.
Image blocks(Size size) {
  return toImage(generateBitmap(size, [](int x, int y) {
    const std::uint64_t bits = y % 40 < 20 ? hashAt(1, x, y / 5) : hashAt(1, x / 5, y);
    return Color{static_cast<std::uint8_t>(bits), static_cast<std::uint8_t>(bits >> 8),
                 static_cast<std::uint8_t>(bits >> 16)};
  }));
}

std::string decodedByStb(const std::string& png, int wanted = 3) {
  Size size;
  int channels = 0;
  stbi_uc* samples = stbi_load_from_memory(bytesOf(png), static_cast<int>(png.size()), &size.width,
                                           &size.height, &channels, wanted);
  std::string bytes(memoryOf(std::span(samples, wanted * size.area())));
  stbi_image_free(samples);
  return bytes;
}

std::string encodedInPieces(const Image& image, int threads, Simd simd) {
  const auto paint = [&](Rows rows, std::uint8_t* rgb, std::size_t stride, Buffer& /*scratch*/) {
    for (int y = rows.top; y < rows.bottom; ++y, rgb += stride)
      std::memcpy(rgb, image.row(y), image.rowBytes());
  };
  std::string png;
  PngEncoder(simd).encode(image.size(), paint, Threads(threads),
                          [&](std::string_view bytes) { png += bytes; });
  return png;
}

TEST(Png, EveryWriterRoundTripsThroughBothReaders) {
  for (const Size size : {Size{1, 1}, {2, 70}, {23, 5}, {301, 1000}, {4200, 67}}) {
    const Image image = blocks(size);
    for (const Simd simd : supportedSimd()) {
      EXPECT_TRUE(encodedInPieces(image, 1, bestSimd()) == encodedInPieces(image, 3, simd));
      for (const std::string& png :
           {encodedInPieces(image, 2, simd), encodeImage(image, {}, simd),
            encodeImage(image, {ImageFormat::Png, PngEffort::Small}, simd)}) {
        EXPECT_TRUE(decodedByStb(png) == image.bytes()) << size.width;
        EXPECT_TRUE(decodePicture(png, simd).image.bytes() == image.bytes()) << size.width;
      }
    }
  }
}

/// Random bytes make a valid picture under any filters, and stb_image says which.
TEST(Png, AnyMixOfFiltersIsUndoneAsStbUndoesIt) {
  for (int seed = 0; seed < 300; ++seed) {
    const Size size{1 + seed / 2 % 75, 1 + seed % 23};
    const int channels = 3 + seed % 2;
    std::string rows;
    for (int y = 0; y < size.height; ++y) {
      rows += static_cast<char>(std::min<std::uint64_t>(hashAt(seed, -1, y) % (5 + seed % 5), 4));
      for (int i = 0; i < channels * size.width; ++i)
        rows += static_cast<char>(hashAt(seed, i, y) % (seed % 3 == 0 ? 3 : 256));
    }
    Buffer stream(deflateBound(rows.size()));
    stream.reset(
        deflateStream(rows, DeflateLevel::Fast, {stream.data(), stream.size()}).value_or(0));
    std::string header;
    png::appendBigEndian(header, size.width);
    png::appendBigEndian(header, size.height);
    header +=
        {8, static_cast<char>(channels == 3 ? png::ColorType::Rgb : png::ColorType::Rgba), 0, 0, 0};
    std::string file(png::kSignature);
    png::appendChunk(file, "IHDR", header);
    png::appendChunk(file, "IDAT", stream.view());
    png::appendChunk(file, "IEND", "");
    for (const Simd simd : supportedSimd())
      ASSERT_TRUE(decodePicture(file, simd).image.bytes() == decodedByStb(file, channels)) << seed;
  }
}

bool isRefused(std::string_view bytes) {
  try {
    decodePicture(bytes, bestSimd());
    return false;
  } catch (const Error&) {
    return true;
  }
}

TEST(Png, EveryFlippedBitAndEveryCutIsRefused) {
  std::string png = encodeImage(blocks({6, 6}), {}, bestSimd());
  for (std::size_t bit = 0; bit < 8 * png.size(); ++bit) {
    const char kept = png[bit / 8];
    png[bit / 8] = static_cast<char>(kept ^ (1 << bit % 8));
    ASSERT_TRUE(isRefused(png)) << bit;
    png[bit / 8] = kept;
    ASSERT_TRUE(isRefused(png.substr(0, bit / 8))) << bit;
  }
  EXPECT_FALSE(isRefused(png));
}

std::uint32_t crcOfRgba(const Image& image, bool sixteenBits) {
  if (!sixteenBits) return png::crc32(toImage(toBitmap(image), PixelFormat::Rgba8).bytes());
  std::string bytes(image.format() == PixelFormat::Rgba16
                        ? image.bytes()
                        : widened(image, PixelFormat::Rgba16).bytes());
  for (std::size_t i = 0; i < bytes.size(); i += 2) std::swap(bytes[i], bytes[i + 1]);
  return png::crc32(bytes);
}

TEST(Png, PngSuiteDecodesToItsTable) {
  const char* const data = std::getenv("GRIDCAST_PUBLIC_DATA");
  if (data == nullptr) GTEST_SKIP() << "GRIDCAST_PUBLIC_DATA is not set";
  const fs::path folder = fs::path(data) / "pngsuite";
  std::ifstream table(folder / "expected.tsv");
  std::string line;
  std::getline(table, line);
  int files = 0;
  for (; std::getline(table, line); ++files) {
    const std::vector<std::string_view> fields = split(line, '\t');
    const Image image = readPicture(folder / fields.at(0), bestSimd()).image;
    EXPECT_EQ(crcOfRgba(image, false), std::stoul(std::string(fields.at(6)), nullptr, 16)) << line;
    EXPECT_EQ(crcOfRgba(image, true), std::stoul(std::string(fields.at(7)), nullptr, 16)) << line;
  }
  EXPECT_EQ(files, 161);
}

TEST(Tga, OurOwnKeepsItsAlpha) {
  const Image image = toImage(generateBitmap({5, 3},
                                             [](int x, int y) {
                                               return Color{static_cast<std::uint8_t>(x),
                                                            static_cast<std::uint8_t>(y), 9,
                                                            static_cast<std::uint8_t>(50 * x)};
                                             }),
                              PixelFormat::Rgba8);
  const std::string file = encodeImage(image, {ImageFormat::Tga}, bestSimd());
  EXPECT_EQ(decodePicture(file, bestSimd()).image.bytes(), image.bytes());
}

TEST(Y4m, EveryTargetRoundsTheFormulasOfBt601) {
  const Image image = blocks({131, 45});
  const std::size_t pixels = image.size().area();
  for (const Simd simd : supportedSimd()) {
    std::string frame;
    encodeY4mFrame(image, simd, frame);
    const std::uint8_t* planes = bytesOf(frame) + frame.size() - 3 * pixels;
    for (std::size_t i = 0; i < pixels; ++i) {
      const std::uint8_t* rgb = image.row(0) + 3 * i;
      const double luma = 0.299 * rgb[0] + 0.587 * rgb[1] + 0.114 * rgb[2];
      constexpr double kRounding = 0.505;  // The weights have 16 bits.
      ASSERT_NEAR(planes[i], luma, kRounding);
      ASSERT_NEAR(planes[pixels + i], 128 + (rgb[2] - luma) / 1.772, kRounding);
      ASSERT_NEAR(planes[2 * pixels + i], 128 + (rgb[0] - luma) / 1.402, kRounding);
    }
  }
}

TEST(Y4m, FrameRatesAreFractions) {
  for (const auto& [frames, seconds] : {std::pair(30, 1), {2997, 100}, {30000, 1001}, {1, 2}}) {
    const FrameRate rate = frameRateOf(1.0 * frames / seconds);
    EXPECT_TRUE(rate.frames == frames && rate.seconds == seconds) << frames;
  }
}

}  // namespace
}  // namespace gridcast::internal::testing
