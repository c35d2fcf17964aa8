#include "imaging/compare/neighbours.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "base/core/hash.hpp"
#include "imaging/compare/row_delta.hpp"

namespace gridcast::internal::testing {
namespace {

/// Two pictures of so few colours that neighbours are often alike, with marks at random.
struct Patchwork {
  explicit Patchwork(int seed)
      : size{1 + seed * 7 % 150, 1 + seed % 5},
        before(pictureOf(2 * seed, static_cast<PixelFormat>(seed % 3))),
        after(pictureOf(2 * seed + 1, static_cast<PixelFormat>(seed / 3 % 3))),
        marks(size) {
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) marks.at(x, y) = hashAt(seed, y, x) % 3 == 0 ? 0 : 1;
    }
  }

  [[nodiscard]] Image pictureOf(int seed, PixelFormat format) const {
    static constexpr std::array<Color, 6> kColors{
        {{9, 9, 9}, {21, 9, 9}, {9, 22, 9}, {9, 9, 255}, {9, 9, 9, 200}, {0, 9, 9}}};
    const Bitmap bitmap = generateBitmap(
        size, [&](int x, int y) { return kColors[hashAt(seed, x, y) % kColors.size()]; });
    return format == PixelFormat::Rgba16 ? widened(toImage(bitmap, PixelFormat::Rgba8), format)
                                         : toImage(bitmap, format);
  }

  Size size;
  Image before;
  Image after;
  Raster<std::uint8_t> marks;
};

bool isAround(const Image& image, int x, int y, Color color) {
  for (int row = y - 1; row <= y + 1; ++row) {
    for (int column = x - 1; column <= x + 1; ++column) {
      if (image.size().contains(column, row) && image.colorAt(column, row) == color) return true;
    }
  }
  return false;
}

TEST(Neighbours, APixelMovedIfEachOfItsColoursIsNextToItInTheOtherPicture) {
  int moved = 0;
  for (int seed = 0; seed < 90; ++seed) {
    const Patchwork pair(seed);
    for (const Simd simd : supportedSimd()) {
      Neighbours neighbours(pair.before, pair.after, pair.marks, simd);
      for (int y = 0; y < pair.size.height; ++y) {
        const std::uint8_t* row = neighbours.findMoved(y);
        for (int x = 0; x < pair.size.width; ++x) {
          const Color then = pair.before.colorAt(x, y);
          const Color now = pair.after.colorAt(x, y);
          const bool hasMoved = pair.marks.at(x, y) == 1 && then != now &&
                                isAround(pair.after, x, y, then) &&
                                isAround(pair.before, x, y, now);
          ASSERT_EQ(row[x], hasMoved ? 1 : 0) << seed << ": " << x << ", " << y;
          moved += row[x];
        }
      }
    }
  }
  EXPECT_GT(moved, 1000);
}

PairCounts pairsOneByOne(const Patchwork& pair) {
  PairCounts counts;
  for (int y = 1; y < pair.size.height; ++y) {
    for (int x = 1; x < pair.size.width; ++x) {
      for (const Cell other : {Cell{x - 1, y}, Cell{x, y - 1}}) {
        if (pair.marks.at(x, y) + pair.marks.at(other.x, other.y) == 0) continue;
        const auto contrastIn = [&](const Image& image) {
          const Color a = image.colorAt(x, y);
          const Color b = image.colorAt(other.x, other.y);
          return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
        };
        const auto [least, most] = std::minmax({contrastIn(pair.before), contrastIn(pair.after)});
        counts.stayedFlat += static_cast<int>(most == 0);
        counts.stayedEdges += static_cast<int>(least > 12);
        counts.broken += static_cast<int>(least == 0 && most > 12);
        counts.roughened += static_cast<int>(least == 0 && most > 0);
      }
    }
  }
  return counts;
}

TEST(Neighbours, PairsAreCountedAsTheyAreOneByOne) {
  const auto listed = [](const PairCounts& counts) {
    return std::array{counts.stayedFlat, counts.stayedEdges, counts.broken, counts.roughened};
  };
  for (int seed = 0; seed < 90; ++seed) {
    const Patchwork pair(seed);
    for (const Simd simd : supportedSimd()) {
      Neighbours neighbours(pair.before, pair.after, pair.marks, simd);
      PairCounts counts;
      for (int y = 1; y < pair.size.height; ++y) neighbours.countPairs(y, counts);
      ASSERT_EQ(listed(counts), listed(pairsOneByOne(pair))) << seed;
    }
  }
}

TEST(Neighbours, LevelsAreSummedOverTheMarkedPixelsAlone) {
  const Size size{101, 1};
  const Image before = toImage(Bitmap(size, {10, 250, 40, 0}), PixelFormat::Rgba8);
  const Image after = toImage(Bitmap(size, {210, 5, 47}));
  Raster<std::uint8_t> marks(size);
  std::fill_n(&marks.at(31, 0), 70, 1);
  for (const Simd simd : supportedSimd()) {
    LevelSums sums;
    Neighbours(before, after, marks, simd).sumLevels(0, sums);
    EXPECT_EQ(sums.gained, 70 * (200 + 7));
    EXPECT_EQ(sums.lost, 70 * 245);
  }
}

TEST(Marks, AreCountedInRunsOfAnyLength) {
  std::vector<std::uint8_t> marks(1100, 1);
  for (std::size_t i = 600; i < marks.size(); ++i) marks[i] = scramble(i) % 2;
  for (std::size_t size = 0; size < marks.size(); ++size) {
    const auto run = std::span(marks).subspan(size % 2, size);
    ASSERT_EQ(countMarks(run), std::accumulate(run.begin(), run.end(), 0)) << size;
  }
}

}  // namespace
}  // namespace gridcast::internal::testing
