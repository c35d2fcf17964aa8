#include <gtest/gtest.h>

#include <cmath>
#include <functional>

#include "base/core/hash.hpp"
#include "testing/explain/explain.hpp"

namespace gridcast::internal {
namespace {

using Edit = std::function<Bitmap(const Bitmap&)>;

constexpr Size kShot{64, 48};
constexpr Rect kPatch{30, 20, 6, 5};

std::uint8_t toByte(double value) {
  return static_cast<std::uint8_t>(std::clamp(std::floor(value + 0.5), 0.0, 255.0));
}
Color greyOf(double level) { return {toByte(level), toByte(level), toByte(level)}; }
bool isInside(Rect area, int x, int y) {
  return Size{area.width, area.height}.contains(x - area.x, y - area.y);
}

Bitmap texturedShot() {
  return generateBitmap(kShot, [](int x, int y) {
    const auto channel = [&](int seed) { return toByte(255 * randomAt(seed, x / 3, y / 3)); };
    return Color{channel(1), channel(2), channel(3)};
  });
}

Bitmap smoothShot() {
  return generateBitmap(kShot, [](int x, int y) {
    return Color{toByte(128 + 90 * std::sin(x / 9.0 + y / 17.0)),
                 toByte(128 + 70 * std::cos(y / 7.0)), toByte(20 + x + x * y / 20.0)};
  });
}

/// A shaded triangle with antialiased edges on a clear colour, as OpenGL would draw it.
Bitmap triangleShot() {
  return generateBitmap(kShot, [](int x, int y) {
    int covered = 0;
    for (int i = 0; i < 16; ++i) {
      const double u = x + std::fmod(i, 4) / 4;
      const double v = y + std::floor(i / 4.0) / 4;
      covered += static_cast<int>(v < 38 - u / 9 && v > 60 - 1.7 * u && v > 1.3 * u - 32);
    }
    return mix({26, 51, 77}, {toByte(4 * x), toByte(250 - 4 * y), toByte(2 * y)}, 16 * covered);
  });
}

Edit eachPixel(const std::function<Color(Color, int, int)>& change) {
  return [=](const Bitmap& old) {
    return generateBitmap(old.size(), [&](int x, int y) { return change(old.at(x, y), x, y); });
  };
}
Edit eachColor(const std::function<Color(Color)>& change) {
  return eachPixel([=](Color color, int /*x*/, int /*y*/) { return change(color); });
}
Edit eachLevel(const std::function<double(double)>& curve) {
  return eachColor([=](Color c) {
    return Color{toByte(curve(c.r)), toByte(curve(c.g)), toByte(curve(c.b)), c.a};
  });
}

Bitmap greyShot() {
  return eachColor([](Color c) { return greyOf(c.r); })(texturedShot());
}
Bitmap translucentShot() {
  return eachPixel([](Color c, int x, int y) {
    return Color{c.r, c.g, c.b, toByte(5 * x + y - 30)};
  })(texturedShot());
}

Edit noiseOf(int levels) {
  return eachPixel([=](Color c, int x, int y) {
    const auto add = [&](int level, int seed) {
      return toByte(level + std::floor((2 * levels + 1) * randomAt(seed, x, y)) - levels);
    };
    return Color{add(c.r, 7), add(c.g, 8), add(c.b, 9), c.a};
  });
}

/// Without a `fill`, the picture wraps round.
Edit shiftBy(int dx, int dy, std::optional<Color> fill = {}) {
  return [=](const Bitmap& old) {
    const Size size = old.size();
    return generateBitmap(size, [&](int x, int y) {
      if (fill && !size.contains(x - dx, y - dy)) return *fill;
      return old.at((x - dx + size.width) % size.width, (y - dy + size.height) % size.height);
    });
  };
}

Edit paint(Rect area, Color color) {
  return eachPixel([=](Color old, int x, int y) { return isInside(area, x, y) ? color : old; });
}
Bitmap flatShot(Color color) { return Bitmap(kShot, color); }
Bitmap withBug(const Bitmap& picture) { return paint(kPatch, {251, 3, 199})(picture); }
Edit exchangeRedAndBlue() {
  return eachColor([](Color c) { return Color{c.b, c.g, c.r, c.a}; });
}
Edit gammaOf(double gamma) {
  return eachLevel([=](double v) { return 255 * std::pow(v / 255, gamma); });
}
double decodeSrgb(double v) {
  return v <= 10.31 ? v / 12.92 : 255 * std::pow((v / 255 + 0.055) / 1.055, 2.4);
}
double encodeSrgb(double v) {
  return v <= 0.798 ? v * 12.92 : 255 * (1.055 * std::pow(v / 255, 1 / 2.4) - 0.055);
}

Image eightBits(const Bitmap& bitmap) { return toImage(bitmap, PixelFormat::Rgba8); }
Image sixteenBits(const Bitmap& bitmap) { return widened(eightBits(bitmap), PixelFormat::Rgba16); }

std::vector<Finding> findingsOn(const Image& golden, const Image& actual,
                                const CompareLimits& limits = {}) {
  const Comparison comparison = compare(golden, actual, limits, bestSimd());
  EXPECT_EQ(comparison.verdict, Verdict::Different);
  return explain({golden, actual, comparison, limits, {}, bestSimd()}, {}).explanation.findings;
}

/// "kind: text" of each finding that claims to account for all pixels.
std::string claimOn(const Image& golden, const Image& actual, const CompareLimits& limits = {}) {
  std::string claim;
  for (const Finding& finding : findingsOn(golden, actual, limits)) {
    if (accountsForAllPixels(finding.kind))
      claim += std::string(nameOf(finding.kind)) + ": " + finding.text;
  }
  return claim;
}
std::string claimOn(const Bitmap& golden, const Bitmap& actual, const CompareLimits& limits = {}) {
  return claimOn(eightBits(golden), eightBits(actual), limits);
}

struct Planted {
  FindingKind kind;
  std::string topic;
  Edit edit;
};

std::vector<Planted> plantedChanges() {
  const std::string darker = "the picture is uniformly darker";
  const std::string brighter = "the picture is uniformly brighter";
  using enum FindingKind;
  return {{Noise, "only noise, of at most 2 levels", noiseOf(1)},
          {Noise, "only noise, of at most 2 levels", noiseOf(2)},
          {Channels, "red and blue are exchanged", exchangeRedAndBlue()},
          {Channels, "green and blue are exchanged", eachColor([](Color c) {
             return Color{c.r, c.b, c.g, c.a};
           })},
          {Channels, "the channels are exchanged: GBR in place of RGB", eachColor([](Color c) {
             return Color{c.g, c.b, c.r, c.a};
           })},
          {Channels, "the channels are exchanged: ARGB in place of RGBA", eachColor([](Color c) {
             return Color{c.a, c.r, c.g, c.b};
           })},
          {Blank, "the picture is blank", eachColor([](Color) { return kBlack; })},
          {Blank, "the picture is blank", eachColor([](Color) {
             return Color{26, 51, 77};
           })},
          {Blank, "the picture is blank", eachColor([](Color) { return kTransparent; })},
          {Moved, "the whole picture moved by (1, 0)", shiftBy(1, 0)},
          {Moved, "the whole picture moved by (0, -1)", shiftBy(0, -1, kBlack)},
          {Moved, "the whole picture moved by (-3, 2)", shiftBy(-3, 2, kWhite)},
          {Moved, "the whole picture moved by (20, -13)", shiftBy(20, -13)},
          {Alpha, "only alpha changed", eachColor([](Color c) {
             return Color{c.r, c.g, c.b, toByte(c.a / 2.0)};
           })},
          {Alpha, "only alpha changed", eachColor([](Color c) {
             return Color{c.r, c.g, c.b, 0};
           })},
          {Premultiplied, "alpha is premultiplied, and straight in the golden",
           eachColor(premultiplied)},
          {Tone, darker, eachLevel([](double v) { return 0.8 * v; })},
          {Tone, darker, eachLevel([](double v) { return std::floor(0.5 * v); })},
          {Tone, brighter, eachLevel([](double v) { return 1.3 * v; })},
          {Tone, brighter, eachLevel([](double v) { return v + 20; })},
          {Tone, darker, eachLevel([](double v) { return v - 2; })},
          {Tone, brighter, eachLevel([](double v) { return 0.7 * v + 76.5; })},
          {Tone, darker, gammaOf(2.2)},
          {Tone, brighter, gammaOf(1 / 2.2)},
          {Tone, darker + ", as from a missed conversion to sRGB", eachLevel(decodeSrgb)},
          {Tone, brighter + ", as from a doubled conversion to sRGB", eachLevel(encodeSrgb)},
          {Flipped, "the whole picture is the golden upside down", [](const Bitmap& old) {
             return generateBitmap(kShot,
                                   [&](int x, int y) { return old.at(x, kShot.height - 1 - y); });
           }}};
}

struct ShotKind {
  std::string name;
  Bitmap (*draw)();
};
// NOLINTNEXTLINE(readability-identifier-naming)
void PrintTo(const ShotKind& shot, std::ostream* out) { *out << shot.name; }

class EveryPlantedChange : public ::testing::TestWithParam<ShotKind> {
 protected:
  /// Calls `check(planted, actual)` for each change that shows on this picture.
  template <class Check>
  void forEachChange(Check check) {
    int number = 0;
    for (const Planted& planted : plantedChanges()) {
      SCOPED_TRACE(std::to_string(number++) + ": " + planted.topic);
      if (const Bitmap actual = planted.edit(golden); actual.values() != golden.values())
        check(planted, actual);
    }
  }

  static void expectOnly(const Planted& planted, const std::vector<Finding>& findings) {
    ASSERT_EQ(findings.size(), 1U);
    EXPECT_EQ(nameOf(findings[0].kind), nameOf(planted.kind));
    EXPECT_EQ(findings[0].topic, planted.topic);
  }

  Bitmap golden = GetParam().draw();
};

TEST_P(EveryPlantedChange, IsTheOnlyFinding) {
  forEachChange([&](const Planted& planted, const Bitmap& actual) {
    const std::vector<Finding> findings = findingsOn(eightBits(golden), eightBits(actual));
    ASSERT_NO_FATAL_FAILURE(expectOnly(planted, findings));
    EXPECT_EQ(findings[0].text.find("apart from"), std::string::npos) << findings[0].text;
  });
}

TEST_P(EveryPlantedChange, IsFoundInSixteenBits) {
  forEachChange([&](const Planted& planted, const Bitmap& actual) {
    expectOnly(planted, findingsOn(sixteenBits(golden), sixteenBits(actual)));
  });
}

TEST_P(EveryPlantedChange, IsNotClaimedBesideABug) {
  forEachChange([&](const Planted& /*planted*/, const Bitmap& actual) {
    EXPECT_EQ(claimOn(golden, withBug(actual)), "");
  });
}

TEST_P(EveryPlantedChange, IsNotClaimedForOneWrongPixel) {
  forEachChange([&](const Planted& /*planted*/, Bitmap actual) {
    actual.at(33, 21) = {251, 3, 199};
    EXPECT_EQ(claimOn(golden, actual), "");
  });
}

TEST_P(EveryPlantedChange, IsNotClaimedIfHalfThePictureIsAsItWas) {
  forEachChange([&](const Planted& planted, const Bitmap& actual) {
    if (planted.kind == FindingKind::Noise || planted.kind == FindingKind::Alpha) return;
    const Bitmap half =
        generateBitmap(kShot, [&](int x, int y) { return (x < 32 ? actual : golden).at(x, y); });
    if (compare(eightBits(golden), eightBits(half), {}, bestSimd()).maxDelta <= 2) return;
    EXPECT_EQ(claimOn(golden, half), "");
  });
}

TEST_P(EveryPlantedChange, IsFoundBesideABugThatIsIgnored) {
  forEachChange([&](const Planted& planted, const Bitmap& actual) {
    expectOnly(planted,
               findingsOn(eightBits(golden), eightBits(withBug(actual)), {.ignore = {{kPatch}}}));
  });
}

INSTANTIATE_TEST_SUITE_P(WholePicture, EveryPlantedChange,
                         ::testing::Values(ShotKind{"textured", texturedShot},
                                           ShotKind{"smooth", smoothShot},
                                           ShotKind{"triangle", triangleShot},
                                           ShotKind{"translucent", translucentShot},
                                           ShotKind{"grey", greyShot}));

TEST(WholePicture, GivesTheFiguresOfACurve) {
  const Bitmap golden = texturedShot();
  EXPECT_EQ(claimOn(golden, eachLevel([](double v) { return 0.8 * v; })(golden)),
            "tone: the picture is uniformly darker, by a gain of 0.80");
  EXPECT_EQ(claimOn(golden, eachLevel([](double v) { return v + 20; })(golden)),
            "tone: the picture is uniformly brighter, by 20 levels");
  EXPECT_EQ(claimOn(golden, gammaOf(2.2)(golden)),
            "tone: the picture is uniformly darker, by a gamma of 2.20");
  EXPECT_EQ(claimOn(golden, eachLevel([](double v) { return 0.6 * v + 102; })(golden)),
            "tone: the picture is uniformly brighter, by a gain of 0.60 and an offset of 102");
}

TEST(WholePicture, FindsSrgbWhenBothPicturesAreRoundedFromOneLight) {
  const auto light = [](int x, int y) { return (x + 64 * y) / 12.1; };
  const Bitmap linear = generateBitmap(kShot, [&](int x, int y) { return greyOf(light(x, y)); });
  const Bitmap encoded =
      generateBitmap(kShot, [&](int x, int y) { return greyOf(encodeSrgb(light(x, y))); });
  EXPECT_EQ(claimOn(encoded, linear),
            "tone: the picture is uniformly darker, as from a missed conversion to sRGB");
  EXPECT_EQ(claimOn(linear, encoded),
            "tone: the picture is uniformly brighter, as from a doubled conversion to sRGB");
}

TEST(WholePicture, TakesNoOtherChangeOfColourForTone) {
  const Bitmap golden = texturedShot();
  EXPECT_EQ(claimOn(golden, eachLevel([](double v) { return 64 + v / 2; })(golden)), "");
  EXPECT_EQ(claimOn(golden, eachLevel([](double v) { return 255 - v; })(golden)), "");
  EXPECT_EQ(claimOn(golden, eachColor([](Color c) {
                      return Color{toByte(0.8 * c.r), c.g, c.b};
                    })(golden)),
            "");
}

TEST(WholePicture, TakesNoSingleGreyOnBlackForTone) {
  EXPECT_EQ(claimOn(paint(kPatch, greyOf(200))(flatShot(kBlack)),
                    paint(kPatch, greyOf(100))(flatShot(kBlack))),
            "");
}

TEST(WholePicture, FindsAStraightPictureOfAPremultipliedGolden) {
  const Bitmap straight = translucentShot();
  EXPECT_EQ(claimOn(eachColor(premultiplied)(straight), straight),
            "premultiplied: alpha is straight, and premultiplied in the golden");
}

TEST(WholePicture, TakesNoFaintShadowThatTurnedBlackForPremultiplied) {
  const Bitmap opaque = texturedShot();
  EXPECT_EQ(claimOn(paint(kPatch, {90, 90, 90, 2})(opaque), paint(kPatch, {0, 0, 0, 2})(opaque)),
            "");
}

TEST(WholePicture, SaysNothingOfNoiseOfThreeLevels) {
  const Bitmap golden = triangleShot();
  EXPECT_EQ(findingsOn(eightBits(golden), eightBits(noiseOf(3)(golden))).size(), 0U);
}

TEST(WholePicture, FindsAChangeBeneathNoiseAndSaysHowMuchIsLeft) {
  const Bitmap golden = triangleShot();
  EXPECT_EQ(claimOn(golden, noiseOf(2)(exchangeRedAndBlue()(golden))),
            "channels: red and blue are exchanged, apart from differences of up to 2 levels");
  EXPECT_EQ(claimOn(golden, noiseOf(1)(shiftBy(4, -2)(golden))),
            "moved: the whole picture moved by (4, -2), apart from differences of up to 1 level");
}

TEST(WholePicture, AllowsMoreNoiseOnlyUnderAWiderTolerance) {
  const Bitmap golden = texturedShot();
  const Bitmap actual = noiseOf(5)(exchangeRedAndBlue()(golden));
  EXPECT_EQ(claimOn(golden, actual), "");
  EXPECT_EQ(claimOn(golden, actual, {.tolerance = 5}),
            "channels: red and blue are exchanged, apart from differences of up to 5 levels");
}

TEST(WholePicture, TakesNoFaintBackgroundThatStayedForNoise) {
  const Bitmap sky = generateBitmap(kShot, [](int x, int y) { return greyOf(60 + (x + y) / 2.0); });
  EXPECT_EQ(claimOn(paint({20, 15, 12, 12}, kWhite)(sky), paint({22, 15, 12, 12}, kWhite)(sky)),
            "");
  const Bitmap slate = flatShot({30, 30, 32});
  EXPECT_EQ(claimOn(paint(kPatch, {200, 0, 0})(slate), paint(kPatch, {0, 0, 200})(slate)), "");
}

TEST(WholePicture, OffersNoHypothesisForTwoFlatPictures) {
  EXPECT_EQ(
      claimOn(flatShot({200, 0, 0}), flatShot({0, 0, 200})),
      "blank: the picture has one colour, and the golden another: #0000c8 in place of #c80000");
  EXPECT_EQ(claimOn(flatShot(greyOf(127)), flatShot(greyOf(128))),
            "noise: only noise, of at most 1 level");
  EXPECT_EQ(claimOn(flatShot({9, 9, 9, 100}), flatShot({9, 9, 9})),
            "alpha: only alpha changed (the picture is opaque)");
}

TEST(WholePicture, TakesNoObjectThatLeftOrEnteredTheViewForAMove) {
  const Bitmap horizon = paint({0, 24, 64, 24}, {0, 90, 0})(flatShot({90, 150, 250}));
  const Bitmap left = paint({1, 18, 8, 12}, kWhite)(horizon);
  const Bitmap right = paint({56, 20, 7, 9}, kBlack)(horizon);
  EXPECT_EQ(claimOn(left, horizon), "");
  EXPECT_EQ(claimOn(horizon, left), "");
  EXPECT_EQ(claimOn(left, right), "");
}

TEST(WholePicture, GivesTheShortestMoveOfAPatternAndNoneOnATie) {
  const Bitmap board = generateBitmap(
      kShot, [](int x, int y) { return (x / 8 + y / 8) % 2 == 0 ? kWhite : kBlack; });
  EXPECT_EQ(claimOn(board, shiftBy(3, 1)(board)), "moved: the whole picture moved by (3, 1)");
  EXPECT_EQ(claimOn(board, shiftBy(4, 4)(board)), "");
}

TEST(WholePicture, HidesNoBugInTheBorderOfALongerMoveOfAPattern) {
  const Bitmap board = generateBitmap(
      kShot, [](int x, int y) { return (x / 4 + y / 4) % 2 == 0 ? kWhite : kBlack; });
  for (int y = 2; y < 46; ++y)
    EXPECT_EQ(claimOn(board, paint({30, y, 2, 2}, {255, 0, 0})(shiftBy(1, 0)(board))), "") << y;
}

TEST(WholePicture, TakesNoChangeOppositeAnIgnoredAreaForAFlip) {
  const Bitmap golden = paint({0, 20, 64, 8}, kWhite)(flatShot(kBlack));
  EXPECT_EQ(claimOn(golden, paint({5, 40, 4, 4}, kWhite)(golden), {.ignore = {{{0, 0, 64, 10}}}}),
            "");
}

TEST(WholePicture, ComparesColoursIfBothPicturesAreWhollyTransparent) {
  const Bitmap golden = eachColor([](Color c) { return Color{c.r, c.g, c.b, 0}; })(texturedShot());
  EXPECT_EQ(claimOn(golden, exchangeRedAndBlue()(golden)), "channels: red and blue are exchanged");
  EXPECT_EQ(claimOn(golden, withBug(golden), {.ignore = {{{kPatch.x, kPatch.y, 1, 1}}}}), "");
}

TEST(WholePicture, ReadsTheLowBytesOfSixteenBits) {
  const Image golden = sixteenBits(texturedShot());
  Image nearlyBlank = sixteenBits(flatShot(kBlack));
  nearlyBlank.row(9)[0] = 200;
  EXPECT_EQ(claimOn(golden, nearlyBlank), "");

  Image translucent = sixteenBits(translucentShot());
  ASSERT_EQ(claimOn(golden, translucent), "alpha: only alpha changed");
  translucent.row(40)[0] ^= 1;
  EXPECT_EQ(claimOn(golden, translucent), "");
}

}  // namespace
}  // namespace gridcast::internal
