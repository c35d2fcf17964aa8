#include "testing/explain/tone_finding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>
#include <cmath>

#include "testing/explain/tone_curve.hpp"

namespace gridcast::internal {
namespace {

using LevelChanges = std::vector<LevelChange>;

int nearestLevel(int value) { return (value + kOneLevel / 2) / kOneLevel; }

/// Calls `visit(from, to)` for a pixel's colour channels. Returns false if its alpha changed.
template <class Visit>
bool visitLevels(const ComparedPixels& pixels, Cell at, int allowedLevels, Visit visit) {
  const Rgba before = pixels.golden(at);
  const Rgba after = pixels.actual(at);
  if (before[kAlpha] == 0 && after[kAlpha] == 0) return true;
  for (std::size_t i = 0; i < kAlpha; ++i) visit(nearestLevel(before[i]), nearestLevel(after[i]));
  return std::abs(before[kAlpha] - after[kAlpha]) <= allowedLevels * kOneLevel;
}

/// None if alpha changed, as with the next.
LevelChanges changesOfProbes(const ComparedPixels& pixels) {
  LevelChanges changes;
  const auto add = [&](int from, int to) { changes.push_back({from, to}); };
  for (const Cell at : pixels.probes()) {
    if (!visitLevels(pixels, at, pixels.allowedNoise(), add)) return {};
  }
  return changes;
}

LevelChanges changesOfAllPixels(const ComparedPixels& pixels) {
  Raster<std::int64_t> counts({256, 256});
  const auto add = [&](int from, int to) { ++counts.at(to, from); };
  const int allowed = pixels.allowedNoise();
  if (!pixels.all([&](Cell at) { return visitLevels(pixels, at, allowed, add); })) return {};
  LevelChanges changes;
  for (int from = 0; from < counts.height(); ++from) {
    for (int to = 0; to < counts.width(); ++to) {
      if (counts.at(to, from) > 0) changes.push_back({from, to, counts.at(to, from)});
    }
  }
  return changes;
}

enum class ToneDirection { Darker, Brighter };

/// Nothing if levels went both ways, or neither, by more than the noise.
std::optional<ToneDirection> directionOf(const LevelChanges& changes, int noise) {
  bool rose = false;
  bool fell = false;
  for (const LevelChange& change : changes) {
    rose = rose || change.to - change.from > noise;
    fell = fell || change.from - change.to > noise;
  }
  if (rose == fell) return std::nullopt;
  return rose ? ToneDirection::Brighter : ToneDirection::Darker;
}

/// How many levels changed without being clipped. Any curve fits one or two, such as those of a
/// grey object on black.
std::size_t countChangedLevels(const LevelChanges& changes, int noise) {
  std::bitset<256> sources;
  std::bitset<256> results;
  for (const auto& [from, to, count] : changes) {
    if (std::abs(to - from) <= noise || to == 0 || to == 255) continue;
    sources.set(from);
    results.set(to);
  }
  return std::min(sources.count(), results.count());
}

/// Both pictures are rounded, so a level may have been half a step to either side, and the result
/// may have gone up or down.
int errorBeyondRounding(const ToneCurve& curve, const LevelChange& change) {
  const auto least = static_cast<int>(std::floor(curve.at(change.from - 0.5)));
  const auto most = static_cast<int>(std::ceil(curve.at(change.from + 0.5)));
  return std::max({0, least - change.to, change.to - most});
}

/// A quick test on the probes. Their curves are less exact, so it allows more.
bool mayFollowCurve(const LevelChanges& changes, int noise) {
  if (!directionOf(changes, noise)) return false;
  const std::vector<ToneCurve> curves = fitToneCurves(changes);
  return std::any_of(curves.begin(), curves.end(), [&](const ToneCurve& curve) {
    return std::all_of(changes.begin(), changes.end(), [&](const LevelChange& change) {
      return errorBeyondRounding(curve, change) <= noise + 1;
    });
  });
}

/// The allowance for rounding would swallow a change of a few levels, so that must be an exact
/// offset, and on too many levels for noise to be one by chance.
bool isExactOffset(const LevelChanges& changes, double offset) {
  constexpr std::size_t kLeastLevels = 16;
  const auto whole = static_cast<int>(std::floor(offset + 0.5));
  return countChangedLevels(changes, 0) >= kLeastLevels &&
         std::all_of(changes.begin(), changes.end(), [&](const LevelChange& change) {
           return change.to == std::clamp(change.from + whole, 0, 255);
         });
}

std::optional<int> noiseLeftByCurve(const ToneCurve& curve, const LevelChanges& changes,
                                    const ComparedPixels& pixels) {
  constexpr int kLeastChange = 5;
  if (pixels.largestChange() < kLeastChange) {
    const bool holds =
        curve.shape == ToneCurve::Shape::Offset && isExactOffset(changes, curve.offset);
    return holds ? std::optional(0) : std::nullopt;
  }
  const std::size_t leastLevels = curve.shape == ToneCurve::Shape::Affine ? 8 : 3;
  if (countChangedLevels(changes, pixels.allowedNoise()) < leastLevels) return std::nullopt;
  Residual residual(pixels.allowedNoise());
  for (const LevelChange& change : changes) {
    if (!residual.add(std::abs(change.to - change.from) * kOneLevel,
                      errorBeyondRounding(curve, change) * kOneLevel, change.count))
      break;
  }
  return residual.noise();
}

Finding describeTone(const ToneCurve& curve, ToneDirection direction, int noise) {
  using Shape = ToneCurve::Shape;
  std::string topic = fmt::format("the picture is uniformly {}",
                                  direction == ToneDirection::Brighter ? "brighter" : "darker");
  const auto levels = static_cast<int>(std::floor(curve.offset + 0.5));
  std::string detail;
  switch (curve.shape) {
    case Shape::FromSrgb: topic += ", as from a missed conversion to sRGB"; break;
    case Shape::ToSrgb: topic += ", as from a doubled conversion to sRGB"; break;
    case Shape::Offset: detail = ", by " + counted(std::abs(levels), "level"); break;
    case Shape::Factor: detail = fmt::format(", by a gain of {:.2f}", curve.gain); break;
    case Shape::Gamma: detail = fmt::format(", by a gamma of {:.2f}", curve.gamma); break;
    case Shape::Affine:
      detail = fmt::format(", by a gain of {:.2f} and an offset of {}", curve.gain, levels);
      break;
  }
  return findingWithNoise(FindingKind::Tone, topic, noise, detail);
}

}  // namespace

std::optional<Finding> findChangedTone(const ComparedPixels& pixels) {
  if (!mayFollowCurve(changesOfProbes(pixels), pixels.allowedNoise())) return std::nullopt;
  const LevelChanges changes = changesOfAllPixels(pixels);
  const std::optional<ToneDirection> direction = directionOf(changes, pixels.allowedNoise());
  if (!direction) return std::nullopt;
  std::optional<Finding> best;
  for (const ToneCurve& curve : fitToneCurves(changes)) {
    const std::optional<int> noise = noiseLeftByCurve(curve, changes, pixels);
    if (noise == 0) return describeTone(curve, *direction, 0);
    if (noise && !best) best = describeTone(curve, *direction, *noise);
  }
  return best;
}

}  // namespace gridcast::internal
