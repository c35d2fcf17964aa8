#include "fit/lookalikes.hpp"

#include <cmath>
#include "fit/choices.hpp"
#include "fit/estimate.hpp"

namespace gridcast::internal::fit {
namespace {

/// With a wall scale at which each wall that just filled its column now overflows it.
Guess withSqueezing(const Observation& observed, Guess guess) {
  const Mimic whole(observed, guess);
  guess.faults.wholeDistance = WholeDistance::No;
  guess.faults.clipping = Clipping::Squeezed;
  const Mimic exact(observed, guess);
  const int height = observed.size().height;
  double scale = whole.wallScale();
  for (int x = 0; x < observed.size().width; ++x) {
    if (whole.slice(x).rows.count() >= height - 2)
      scale = std::max(scale, (height + 4) * exact.cast(x).depth / observed.world.wallHeight);
  }
  guess.conventions.wallScale = scale;
  return guess;
}

/// Where a level is symmetrical about the way that the camera looks, a mirrored view is an ordinary
/// one from the mirrored pose, with other textures.
Guess withViewUnmirrored(const Samples& samples, Guess guess) {
  const Observation& observed = samples.observed();
  const Pose& stated = observed.shot.pose;
  Conventions& conventions = guess.conventions;
  const double heading = stated.heading + conventions.turn;
  const double axis = 90 * std::round(heading / 90);
  const Vec2 place = stated.position / observed.world.cellSize + conventions.offset;
  const Vec2 fromMiddle = place - Vec2{std::floor(place.x) + 0.5, std::floor(place.y) + 0.5};
  const Vec2 across = rightOf(unitVector(axis));
  const Vec2 offset = conventions.offset - across * (2 * dot(fromMiddle, across));
  aim<4>(conventions, {offset.x, offset.y, 2 * axis - heading - stated.heading, conventions.fov});
  guess.faults.mirrorsView = false;
  chooseTextures(samples, guess);
  chooseSampling(samples, guess);
  return guess;
}

}  // namespace

std::optional<Guess> scaledLike(const Observation& observed, Guess guess, const Guess& model) {
  const int middle = observed.size().width / 2;
  const double vPerRow = Mimic(observed, model).slice(middle).vPerRow;
  if (vPerRow == 0) return std::nullopt;
  const double depth = Mimic(observed, guess).cast(middle).depth;
  guess.conventions.wallScale = depth / (vPerRow * observed.world.wallHeight);
  return guess;
}

std::optional<Guess> withWholeDistance(const Observation& observed, const Guess& model) {
  Guess whole = model;
  whole.faults.wholeDistance = WholeDistance::AfterFix;
  if (whole.faults.clipping == Clipping::Squeezed) whole.faults.clipping = Clipping::Right;
  return scaledLike(observed, whole, model);
}

std::vector<Guess> lookalikesOf(const Samples& samples, const Guess& guess) {
  std::vector<Guess> lookalikes;
  // An integer distance and a squeezed texture both give the texture one height in all columns.
  const bool isWhole = guess.faults.wholeDistance != WholeDistance::No;
  if (isWhole && guess.faults.clipping == Clipping::Right)
    lookalikes.push_back(withSqueezing(samples.observed(), guess));
  if (!isWhole && guess.faults.clipping == Clipping::Squeezed) {
    if (const auto whole = withWholeDistance(samples.observed(), guess))
      lookalikes.push_back(*whole);
  }
  if (guess.faults.mirrorsView) lookalikes.push_back(withViewUnmirrored(samples, guess));
  return lookalikes;
}

}  // namespace gridcast::internal::fit
