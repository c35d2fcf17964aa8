#include "testing/explain/whole_picture.hpp"

#include <fmt/format.h>

#include "testing/explain/channel_findings.hpp"
#include "testing/explain/motion_findings.hpp"
#include "testing/explain/tone_finding.hpp"

namespace gridcast::internal {
namespace {

/// The colour that `read(cell)` gives for every compared pixel, if there is just one.
template <class Read>
std::optional<Rgba> onlyColor(const ComparedPixels& pixels, Read read) {
  std::optional<Rgba> first;
  const bool isFlat = pixels.probeAll([&](Cell at) {
    const Rgba color = read(at);
    if (!first) first = color;
    return colorDistance(color, *first) == 0 && color[kAlpha] == (*first)[kAlpha];
  });
  return isFlat ? first : std::nullopt;
}

std::string colorName(const Rgba& color) {
  if (color[kAlpha] == 0) return "transparent";
  const auto byte = [&](std::size_t i) { return static_cast<std::uint8_t>(color[i] >> 8); };
  return toHex({byte(0), byte(1), byte(2), byte(kAlpha)});
}

Finding describeBlank(const Rgba& color) {
  return findingWithNoise(FindingKind::Blank, "the picture is blank", 0,
                          ": every compared pixel is " + colorName(color));
}

std::optional<Finding> findNoise(const ComparedPixels& pixels) {
  if (pixels.largestChange() > kNoiseLevels) return std::nullopt;
  return Finding{FindingKind::Noise,
                 "only noise, of at most " + counted(pixels.largestChange(), "level"),
                 "only noise, of at most " + counted(kNoiseLevels, "level")};
}

/// One colour that became another fits nearly any hypothesis, so none is offered.
Finding describeFlatPictures(const ComparedPixels& pixels, const Rgba& before, const Rgba& now) {
  if (auto finding = findNoise(pixels)) return *finding;
  return findingWithNoise(FindingKind::Blank, "the picture has one colour, and the golden another",
                          0, fmt::format(": {} in place of {}", colorName(now), colorName(before)));
}

}  // namespace

// Where two hypotheses hold, the one that leaves less open comes first. A ramp that got brighter is
// also a ramp that moved, but only with a border that nothing accounts for.
std::optional<Finding> findWholePictureChange(const Discrepancy& discrepancy) {
  const ComparedPixels pixels(discrepancy);
  const auto now = onlyColor(pixels, [&](Cell at) { return pixels.actual(at); });
  const auto before =
      now ? onlyColor(pixels, [&](Cell at) { return pixels.golden(at); }) : std::nullopt;
  if (now && !before) return describeBlank(*now);
  if (auto finding = findChangedAlpha(pixels)) return finding;
  if (pixels.probeAll([&](Cell at) { return pixels.actual(at)[kAlpha] == 0; }))
    return describeBlank({});
  if (now) return describeFlatPictures(pixels, *before, *now);
  if (const auto noise = findNoise(pixels)) return findChangedTone(pixels).value_or(*noise);
  for (const auto find : {findFlippedPicture, findExchangedChannels, findPremultiplication,
                          findChangedTone, findMovedPicture}) {
    if (auto finding = find(pixels)) return finding;
  }
  return std::nullopt;
}

}  // namespace gridcast::internal
