#include "testing/explain/channel_findings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gridcast::internal {
namespace {

/// For each channel of the picture, the golden's channel that it holds.
using ChannelOrder = std::array<std::size_t, 4>;

std::vector<std::size_t> displacedBy(const ChannelOrder& order) {
  std::vector<std::size_t> channels;
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (order[i] != i) channels.push_back(i);
  }
  return channels;
}

/// Where two channels are equal throughout, several orders hold, so the likeliest come first:
/// BGRA, those that leave alpha alone, ARGB and ABGR, and then those that displace fewer.
std::vector<ChannelOrder> otherOrders() {
  std::vector<ChannelOrder> orders;
  for (ChannelOrder order{0, 1, 2, 3}; std::next_permutation(order.begin(), order.end());)
    orders.push_back(order);
  const auto rank = [](const ChannelOrder& order) {
    return std::tuple(order != ChannelOrder{2, 1, 0, 3}, order[kAlpha] != kAlpha,
                      order != ChannelOrder{3, 0, 1, 2}, order != ChannelOrder{3, 2, 1, 0},
                      displacedBy(order).size(), order);
  };
  std::sort(orders.begin(), orders.end(),
            [&](const ChannelOrder& a, const ChannelOrder& b) { return rank(a) < rank(b); });
  return orders;
}

std::string describeOrder(const ChannelOrder& order) {
  constexpr Names<4> kNames{"red", "green", "blue", "alpha"};
  if (const std::vector<std::size_t> displaced = displacedBy(order); displaced.size() == 2)
    return fmt::format("{} and {} are exchanged", kNames[displaced[0]], kNames[displaced[1]]);
  constexpr std::string_view kLetters = "RGBA";
  const std::size_t count = order[kAlpha] == kAlpha ? 3 : 4;
  std::string letters;
  for (std::size_t i = 0; i < count; ++i) letters += kLetters[order[i]];
  return fmt::format("the channels are exchanged: {} in place of {}", letters,
                     kLetters.substr(0, count));
}

/// Beyond the one level that rounding or truncating the product may cost.
int premultiplicationError(const Rgba& straight, const Rgba& multiplied) {
  Rgba expected = straight;
  for (std::size_t i = 0; i < kAlpha; ++i)
    expected[i] = static_cast<int>(std::int64_t{straight[i]} * straight[kAlpha] / kFullScale);
  return std::max(colorDistance(expected, multiplied) - kOneLevel,
                  std::abs(straight[kAlpha] - multiplied[kAlpha]));
}

/// A faint alpha turns any colour to black, so only a product that is not black is evidence.
bool showsProduct(const Rgba& straight, const Rgba& multiplied) {
  constexpr int kClear = kNoiseLevels * kOneLevel;
  for (std::size_t i = 0; i < kAlpha; ++i) {
    if (multiplied[i] > kClear && straight[i] - multiplied[i] > kClear) return true;
  }
  return false;
}

}  // namespace

std::optional<Finding> findExchangedChannels(const ComparedPixels& pixels) {
  static const std::vector<ChannelOrder> orders = otherOrders();
  std::optional<Finding> best;
  int allowed = pixels.allowedNoise();
  for (const ChannelOrder& order : orders) {
    const auto errorOf = [&](const Rgba& before, const Rgba& after) {
      const Rgba expected{before[order[0]], before[order[1]], before[order[2]], before[order[3]]};
      return std::max(colorDistance(expected, after), std::abs(expected[kAlpha] - after[kAlpha]));
    };
    const std::optional<int> noise = pixels.noiseLeftBy(errorOf, allowed);
    if (!noise) continue;
    best = findingWithNoise(FindingKind::Channels, describeOrder(order), *noise);
    if (*noise == 0) break;
    allowed = 0;  // Only an exact match displaces a likelier order.
  }
  return best;
}

std::optional<Finding> findChangedAlpha(const ComparedPixels& pixels) {
  // "Only" leaves no room for noise that the user has not allowed.
  const std::optional<int> noise =
      pixels.noiseLeftBy(colorDistance, std::min(pixels.tolerance(), pixels.allowedNoise()));
  if (!noise) return std::nullopt;
  const auto isEverywhere = [&](int alpha) {
    return pixels.probeAll([&](Cell at) { return pixels.actual(at)[kAlpha] == alpha; });
  };
  std::string_view detail;
  if (isEverywhere(0)) detail = " (the picture is wholly transparent)";
  if (isEverywhere(kFullScale)) detail = " (the picture is opaque)";
  return findingWithNoise(FindingKind::Alpha, "only alpha changed", *noise, detail);
}

std::optional<Finding> findPremultiplication(const ComparedPixels& pixels) {
  for (const bool isGoldenStraight : {true, false}) {
    const auto errorOf = [&](const Rgba& before, const Rgba& after) {
      return isGoldenStraight ? premultiplicationError(before, after)
                              : premultiplicationError(after, before);
    };
    const auto lacksEvidence = [&](Cell at) {
      return isGoldenStraight ? !showsProduct(pixels.golden(at), pixels.actual(at))
                              : !showsProduct(pixels.actual(at), pixels.golden(at));
    };
    const std::optional<int> noise = pixels.noiseLeftBy(errorOf, pixels.allowedNoise());
    if (!noise || pixels.probeAll(lacksEvidence)) continue;
    return findingWithNoise(FindingKind::Premultiplied,
                            isGoldenStraight ? "alpha is premultiplied, and straight in the golden"
                                             : "alpha is straight, and premultiplied in the golden",
                            *noise);
  }
  return std::nullopt;
}

}  // namespace gridcast::internal
