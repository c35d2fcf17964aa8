#include "fit/shading.hpp"

#include <bit>
#include <cmath>
#include <map>
#include "fit/numerics.hpp"
#include "scenes/textures/face_style.hpp"

namespace gridcast::internal::fit {
namespace {

/// With a lower gain, any texture would match any dark area.
constexpr double kLeastGain = 0.1;

/// The mean brightness of one column of a wall, or of one pixel of a level. Means hold even where
/// the texture is a little off.
struct Patch {
  double range = 0;
  double seen = 0;
  double texel = 0;
  double weight = 0;
};

enum class WallPatches { Columns, Pixels };

ByFacet<std::vector<Patch>> patchesOf(const Samples& samples, const Guess& guess,
                                      WallPatches grain = WallPatches::Columns) {
  ByFacet<std::vector<Patch>> patches;
  Patch wall;
  const auto visit = [&](const Mimic::Slice& /*slice*/, const Mimic::Texel& texel, Color seen) {
    const Patch pixel{texel.range, brightnessOf(seen), brightnessOf(texel.color), 1};
    if (isWall(texel.facet) && grain == WallPatches::Columns) {
      wall = {pixel.range, wall.seen + pixel.seen, wall.texel + pixel.texel, wall.weight + 1};
    } else if (pixel.texel > 0) {
      patches[texel.facet].push_back(pixel);
    }
  };
  samples.forEach(Mimic(samples.observed(), guess), visit, [&](const Mimic::Slice& slice) {
    if (wall.texel > 0)
      patches[facetOf(slice.hit.face)].push_back(
          {wall.range, wall.seen / wall.weight, wall.texel / wall.weight, wall.weight});
    wall = {};
  });
  return patches;
}

double fogShare(const std::optional<Fog>& fog, Facet facet, double range) {
  return fog && (isWall(facet) || fog->coversLevels) ? fog->shareAt(range) : 0;
}

double gainOf(const std::vector<Patch>& patches, const std::optional<Fog>& fog, Facet facet) {
  std::vector<std::pair<double, double>> gains;
  gains.reserve(patches.size());
  for (const Patch& patch : patches) {
    const double share = std::min(fogShare(fog, facet, patch.range), 0.999);
    const double haze = fog ? share * brightnessOf(fog->color) : 0;
    gains.emplace_back((patch.seen - haze) / (patch.texel * (1 - share)),
                       patch.weight * (1 - share));
  }
  return std::clamp(weightedMedian(gains), kLeastGain, kMostGain);
}

void setGains(const ByFacet<std::vector<Patch>>& patches, Conventions& conventions) {
  for (const Facet facet : kShadedFacets) {
    if (!patches[facet].empty() && !conventions.colors[facet])
      conventions.gains[facet] = gainOf(patches[facet], conventions.fog, facet);
  }
}

/// A minimap over part of a wall spoils the means of its columns, but not most of its pixels.
Guess withGainsOfPixelsWhereBetter(const Samples& samples, Guess guess) {
  Guess byPixels = guess;
  setGains(patchesOf(samples, guess, WallPatches::Pixels), byPixels.conventions);
  const ByFacet<double> before = samples.losses(guess);
  const ByFacet<double> after = samples.losses(byPixels);
  for (const Facet facet : kShadedFacets) {
    if (after[facet] < 0.7 * before[facet])
      guess.conventions.gains[facet] = byPixels.conventions.gains[facet];
  }
  return guess;
}

void fitOpenColors(const Samples& samples, Guess& guess) {
  const ByFacet<bool>& isOpen = samples.observed().isColorOpen;
  if (!isOpen[Facet::Floor] && !isOpen[Facet::Ceiling]) return;
  ByFacet<std::map<std::uint32_t, int>> counts;
  samples.forEach(Mimic(samples.observed(), guess),
                  [&](const Mimic::Slice& /*slice*/, const Mimic::Texel& texel, Color seen) {
                    if (isOpen[texel.facet])
                      ++counts[texel.facet][std::bit_cast<std::uint32_t>(seen)];
                  });
  for (const Facet facet : {Facet::Floor, Facet::Ceiling}) {
    const auto commonest =
        std::max_element(counts[facet].begin(), counts[facet].end(),
                         [](const auto& a, const auto& b) { return a.second < b.second; });
    const bool isFogged = guess.conventions.fog && guess.conventions.fog->coversLevels;
    guess.conventions.colors[facet].reset();
    if (commonest == counts[facet].end() || isFogged) continue;
    guess.conventions.colors[facet] = std::bit_cast<Color>(commonest->first);
    guess.conventions.gains[facet] = 1;
  }
}

/// How badly a black fog suits the walls, and the levels if it covers them. Nothing is taken to be
/// brighter than its texture, which tells the fog from the gains.
double misfitOf(const ByFacet<std::vector<Patch>>& patches, const Fog& fog) {
  double misfit = 0;
  for (const Facet facet : kShadedFacets) {
    if (patches[facet].empty() || (!isWall(facet) && !fog.coversLevels)) continue;
    const double gain = std::min(1.0, gainOf(patches[facet], fog, facet));
    for (const Patch& patch : patches[facet]) {
      const double error =
          std::abs(patch.texel * gain * (1 - fog.shareAt(patch.range)) - patch.seen);
      misfit += patch.weight * error / (error + 4);
    }
  }
  return misfit;
}

/// To as many digits as `least` has.
double roundedLike(double least, double value) {
  double scale = 1;
  while (value > 0 && value * scale < least) scale *= 10;
  return std::round(value * scale) / scale;
}

Fog roundedLike(double least, Fog fog) {
  const double start = roundedLike(least, fog.start);
  const double end = roundedLike(least, fog.end);
  if (end > start) std::tie(fog.start, fog.end) = std::pair(start, end);
  fog.most = roundedLike(least, fog.most);
  return fog;
}

constexpr std::array kCurves{FogCurve::Linear, FogCurve::Inverse, FogCurve::InverseSquare,
                             FogCurve::Exponential};

/// Which numbers of a fog are searched for, besides its end.
struct FogFreedom {
  bool start;
  bool most;
};

/// The best black fog that has the model's curve and covers what it does.
Fog fitFog(const ByFacet<std::vector<Patch>>& patches, Fog model, FogFreedom free, double cell) {
  const auto fogAt = [&](const std::array<double, 3>& point) {
    model.start = std::max(point[1], 0.0) * cell;
    model.end = model.start + cell * twoToThe(std::clamp(point[0], -2.0, 9.0));
    model.most = std::clamp(point[2], 0.1, 1.0);
    return model;
  };
  const Effort effort = free.most ? Effort{60, 340} : free.start ? Effort{50, 200} : Effort{20, 50};
  const auto loss = [&](const std::array<double, 3>& point) {
    return misfitOf(patches, fogAt(point));
  };
  return roundedLike(
      1000, fogAt(minimise<3>({3, 0, 1}, {3.5, free.start ? 3.0 : 0, free.most ? 0.6 : 0}, effort,
                              loss)));
}

/// Every few of the patches, so that a thorough search is still quick.
ByFacet<std::vector<Patch>> thinned(const ByFacet<std::vector<Patch>>& patches) {
  constexpr std::size_t kAboutEnough = 32;
  ByFacet<std::vector<Patch>> kept;
  for (const Facet facet : kShadedFacets) {
    const std::size_t stride = std::max<std::size_t>(1, patches[facet].size() / kAboutEnough);
    for (std::size_t i = 0; i < patches[facet].size(); i += stride)
      kept[facet].emplace_back(patches[facet][i]).weight *= static_cast<double>(stride);
  }
  return kept;
}

constexpr double kNearlyExact = 0.01;

}  // namespace

void fitGains(const Samples& samples, Guess& guess) {
  fitOpenColors(samples, guess);
  setGains(patchesOf(samples, guess), guess.conventions);
}

void fitShading(const Samples& samples, Guess& guess) {
  const Guess before = guess;
  guess.conventions.fog.reset();
  fitGains(samples, guess);
  double best = samples.loss(guess);
  if (best < kNearlyExact) return;

  // A fog, and each further number in it, has a penalty, since it could also hide a wrong camera.
  const auto offer = [&](const Fog& fog) {
    Guess tried = before;
    tried.conventions.fog = fog;
    fitGains(samples, tried);
    const double loss = samples.loss(tried) * (fog.start > 0 || fog.most < 1 ? 1.2 : 1.1) + 0.003;
    if (loss >= best) return;
    best = loss;
    guess = tried;
  };
  const Observation& observed = samples.observed();
  for (const std::optional<Fog>& known : {observed.stated.fog, before.conventions.fog}) {
    if (known) offer(*known);
  }
  const ByFacet<std::vector<Patch>> patches = patchesOf(samples, before);
  for (const bool isFree : {false, true}) {
    for (const FogCurve curve : kCurves) {
      Fog fog = fitFog(patches, {.curve = curve, .coversLevels = false}, {isFree, isFree},
                       observed.world.cellSize.x);
      for (const bool coversLevels : {false, true}) {
        fog.coversLevels = coversLevels;
        offer(fog);
      }
    }
  }
}

bool refitFog(const Samples& samples, Guess& guess) {
  const Guess before = guess;
  const double known = samples.loss(guess);
  if (known < kNearlyExact) return false;
  double best = known * (guess.conventions.fog ? 0.95 : 0.8) - 0.002;
  bool isChanged = false;
  const auto offer = [&](Guess tried, const Fog& fog) {
    tried.conventions.fog = fog;
    fitGains(samples, tried);
    const double loss = samples.loss(tried);
    if (loss >= best) return;
    // The simpler are offered first.
    best = loss * 0.95;
    guess = tried;
    isChanged = true;
  };
  for (const FogRange range : {FogRange::Depth, FogRange::RayLength}) {
    Guess tried = before;
    tried.fogRange = range;
    const ByFacet<std::vector<Patch>> patches = thinned(patchesOf(samples, tried));
    const bool coversLevels = before.conventions.fog && before.conventions.fog->coversLevels;
    for (const FogFreedom free : {FogFreedom{false, false}, {true, false}, {true, true}}) {
      for (const FogCurve curve : kCurves) {
        Fog fog = fitFog(patches, {.curve = curve, .coversLevels = coversLevels}, free,
                         samples.observed().world.cellSize.x);
        offer(tried, roundedLike(10, fog));
        offer(tried, fog);
        fog.coversLevels = !coversLevels;
        offer(tried, fog);
      }
    }
  }
  return isChanged;
}

void polishGains(const Samples& samples, Guess& guess) {
  guess = withGainsOfPixelsWhereBetter(samples, guess);
  const Guess rough = guess;
  double best = samples.loss(guess) + 0.015;
  for (const Rounding rounding : {Rounding::Nearest, Rounding::Down}) {
    Guess polished = rough;
    polished.conventions.rounding = rounding;
    ByFacet<double> least{{1, 1, 1, 1, 1, 1, 1}};
    // Each facet has its own loss, so one pass tests all. Rounder gains come first, and win a tie.
    const auto offer = [&](double unit, int step) {
      Guess tried = polished;
      for (const Facet facet : kShadedFacets)
        tried.conventions.gains[facet] =
            std::clamp((std::round(rough.conventions.gains[facet] * unit) + step) / unit,
                       kLeastGain, kMostGain);
      const ByFacet<double> losses = samples.losses(tried);
      for (const Facet facet : kShadedFacets) {
        if (losses[facet] >= least[facet] * 0.97) continue;
        least[facet] = losses[facet];
        polished.conventions.gains[facet] = tried.conventions.gains[facet];
      }
    };
    for (const double unit : {4, 20, 3}) offer(unit, 0);
    for (const int step : {0, 1, -1}) offer(100, step);
    for (int step = -3; step <= 9; ++step) offer(1000, step);
    const auto isOdd = [](double gain) {
      return std::abs(gain * 300 - std::round(gain * 300)) > 1e-6;
    };
    const auto odd = std::count_if(polished.conventions.gains.values.begin(),
                                   polished.conventions.gains.values.end(), isOdd);
    if (const double loss = samples.loss(polished) + 0.002 * static_cast<double>(odd);
        loss < best) {
      best = loss - 0.0005;
      guess = polished;
    }
  }
}

}  // namespace gridcast::internal::fit
