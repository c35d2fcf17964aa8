#include "fit/twins.hpp"

#include "fit/mimic.hpp"

namespace gridcast::internal::fit {
namespace {

/// With a wall scale at which each wall that just filled its column now overflows it.
Guess withSqueezing(const Evidence& evidence, Guess guess) {
  const Mimic whole(evidence, guess);
  guess.faults.wholeDistance = WholeDistance::No;
  guess.faults.clipping = Clipping::Squeezed;
  const Mimic exact(evidence, guess);
  const int height = evidence.size().height;
  double scale = whole.wallScale();
  for (int x = 0; x < evidence.size().width; ++x) {
    if (whole.slice(x).rows.count() >= height - 2)
      scale = std::max(scale, (height + 4) * exact.sight(x).depth / evidence.world.wallHeight);
  }
  guess.conventions.wallScale = scale;
  return guess;
}

}  // namespace

std::optional<Guess> withWholeDistance(const Evidence& evidence, Guess guess) {
  const int middle = evidence.size().width / 2;
  const double vPerRow = Mimic(evidence, guess).slice(middle).vPerRow;
  if (vPerRow == 0) return std::nullopt;
  guess.faults.wholeDistance = WholeDistance::AfterFix;
  if (guess.faults.clipping == Clipping::Squeezed) guess.faults.clipping = Clipping::Right;
  const double depth = Mimic(evidence, guess).sight(middle).depth;
  guess.conventions.wallScale = depth / (vPerRow * evidence.world.wallHeight);
  return guess;
}

Guess withFix(const Evidence& evidence, Guess guess, FisheyeFix fix) {
  const int typicalColumn = evidence.size().width / 5;
  const Mimic before(evidence, guess);
  const double scale = before.wallScale();
  const double depth = before.sight(typicalColumn).depth;
  guess.faults.fix = fix;
  if (depth > 0)
    guess.conventions.wallScale = scale * Mimic(evidence, guess).sight(typicalColumn).depth / depth;
  return guess;
}

std::optional<Guess> twinOf(const Evidence& evidence, const Guess& guess) {
  const bool isWhole = guess.faults.wholeDistance != WholeDistance::No;
  if (isWhole && guess.faults.clipping == Clipping::Right) return withSqueezing(evidence, guess);
  if (!isWhole && guess.faults.clipping == Clipping::Squeezed)
    return withWholeDistance(evidence, guess);
  return std::nullopt;
}

}  // namespace gridcast::internal::fit
