#include "fit/search.hpp"

#include <cmath>
#include <utility>
#include "fit/cameras.hpp"
#include "fit/choices.hpp"
#include "fit/shading.hpp"

namespace gridcast::internal::fit {
namespace {

/// The round values near a field of view: whole degrees, or a camera plane of whole hundredths. The
/// roundest come first.
std::vector<double> roundFovsNear(double fov) {
  std::vector<double> fovs;
  for (const int step : {0, -1, 1}) fovs.push_back(std::round(fov) + step);
  for (const int step : {0, -1, 1})
    fovs.push_back(2 * angleOf({100, std::round(100 * tanDegrees(fov / 2)) + step}));
  std::erase_if(fovs, [](double round) { return round < kLeastFov || round > kMostFov; });
  return fovs;
}

std::vector<std::optional<double>> usualScales(Size size) {
  return {std::nullopt, size.height, size.width, size.width / 2.0};
}

std::vector<std::optional<double>> roundScalesNear(double scale, Size size) {
  std::vector<std::optional<double>> scales = usualScales(size);
  for (const double unit : {10, 1})
    scales.emplace_back(std::max(1.0, std::round(scale / unit) * unit));
  return scales;
}

}  // namespace

Search::Search(const Observation& observed, const Skyline& skyline)
    : observed_(observed),
      skyline_(skyline),
      fewest_(observed, skyline, 20),
      few_(observed, skyline, 56),
      many_(observed, skyline, 200) {}

/// `reach` scales how far it looks. A wall looks much the same from further off through a longer
/// lens, and from a little to the side. So the camera is moved about the point that it looks at,
/// with that point's picture kept in place, and those two moves can be large.
void Search::move(const Samples& samples, Estimate& estimate, double reach, Effort effort) const {
  Conventions& conventions = estimate.guess.conventions;
  const Conventions before = conventions;
  const Held& held = estimate.held;
  const Mimic mimic(observed_, estimate.guess);
  if (!mimic.canSee()) return;
  const double scale = mimic.wallScale();
  const double cell = observed_.world.cellSize.x;
  const double distance = std::max(mimic.cast(observed_.size().width / 2).distance / cell, 0.1);
  const auto aheadAt = [&](double turn) { return unitVector(observed_.shot.pose.heading + turn); };
  const auto lossAt = [&](const std::array<double, 5>& point) {
    const auto [aside, back, turn, zoom, stretch] = point;
    const Vec2 ahead = aheadAt(before.turn + turn);
    Vec2 shift = (aheadAt(before.turn) - ahead) * distance - ahead * back + rightOf(ahead) * aside;
    if (estimate.guess.faults.swapsPosition()) shift = {shift.y, shift.x};
    const double further = std::max(1 + back / distance, 0.1);
    const double longer = further * std::max(1 + zoom, 0.1);
    const Vec2 offset = held.position ? before.offset : before.offset + shift;
    const double fov = before.projection == Projection::Planar
                           ? 2 * angleOf({longer, tanDegrees(before.fov / 2)})
                           : before.fov / longer;
    aim<4>(conventions, {offset.x, offset.y, before.turn + turn, held.fov ? before.fov : fov});
    if (!held.scale) conventions.wallScale = scale * further * std::max(1 + stretch, 0.1);
    return samples.loss(estimate.guess);
  };
  const auto unless = [&](bool isHeld, double spread) { return isHeld ? 0 : spread * reach; };
  effort.isLocal = true;
  estimate.loss =
      lossAt(minimise<5>({},
                         {unless(held.position, 0.03), unless(held.position, 0.25),
                          unless(held.turn, 2), unless(held.fov, 0.03), unless(held.scale, 0.015)},
                         effort, lossAt));
}

/// Searches all cameras by the colours too, for a view whose skyline fits many.
void Search::searchWidely(Estimate& estimate, std::uint64_t seed) const {
  SkylineLoss skylineLoss(observed_, skyline_, 24);
  Conventions& conventions = estimate.guess.conventions;
  const auto lossAt = [&](const std::array<double, 5>& point) {
    aim(conventions, point);
    const double offSkyline = skylineLoss.measure(estimate.guess);
    conventions.wallScale =
        conventions.wallScale.value_or(1) * twoToThe(std::clamp(point[4], -2.0, 2.0));
    return offSkyline + fewest_.loss(estimate.guess);
  };
  const double share = estimate.held.position ? 0 : 1;
  lossAt(minimise<5>({0, 0, 0, kMiddleFov, 0},
                     {kMostOffset * share, kMostOffset * share, kMostTurn * share, kFovSpread,
                      skylineLoss.knowsScale() ? 0.0 : 1.0},
                     estimate.held.position ? Effort{200, 200, seed} : Effort{400, 1100, seed},
                     lossAt));
}

/// The best few of the cameras that most programs have, for a view with too little skyline.
std::vector<Estimate> Search::usualCameras(const Threads& threads) const {
  std::vector<Estimate> estimates;
  for (const Projection projection : {Projection::Planar, Projection::Angular}) {
    for (const double fov :
         {observed_.stated.fov, 60.0, 2 * angleOf({100, 66}), 70.0, 75.0, 80.0, 90.0}) {
      for (const auto scale :
           {observed_.stated.wallScale, std::optional<double>(observed_.size().height)}) {
        Estimate estimate{{observed_.stated}, {true, true, true, true}};
        estimate.guess.conventions.projection = projection;
        estimate.guess.conventions.fov = fov;
        estimate.guess.conventions.wallScale = scale;
        estimates.push_back(estimate);
      }
    }
  }
  threads.forEach(static_cast<int>(estimates.size()), [&](int i, int /*worker*/) {
    chooseTextures(fewest_, estimates[i].guess);
    estimates[i].loss = few_.loss(estimates[i].guess);
  });
  sortByRank(estimates);
  estimates.resize(3);
  estimates.push_back({estimates.front().guess, {.position = true, .turn = true}});
  return estimates;
}

void Search::fitAppearance(Estimate& estimate) const {
  chooseTextures(few_, estimate.guess);
  fitShading(fewest_, estimate.guess);
}

void Search::fitRoughly(Estimate& estimate) const {
  fitAppearance(estimate);
  chooseSampling(fewest_, estimate.guess);
  move(fewest_, estimate, 1, estimate.held.position ? Effort{30, 100} : Effort{60, 600});
  fitGains(few_, estimate.guess);
  estimate.loss = few_.loss(estimate.guess);
}

/// Takes the best of some choices that each hold one more number, if the rest can make up for it.
void Search::holdIfNoWorse(Estimate& estimate, const std::vector<Estimate>& choices) const {
  std::optional<Estimate> best;
  for (Estimate choice : choices) {
    choice.loss = many_.loss(choice.guess);
    if (!best || choice.loss < best->loss * 0.98) best = choice;
  }
  const double allowed = estimate.loss * 1.03 + 0.0003;
  if (!best || best->loss > estimate.loss + 0.25) return;
  if (best->loss > allowed) {
    move(few_, *best, 0.3, {0, 200});
    chooseSampling(few_, best->guess);
    best->loss = many_.loss(best->guess);
  }
  if (best->loss <= allowed) estimate = *best;
}

void Search::roundOff(Estimate& estimate) const {
  estimate.loss = many_.loss(estimate.guess);
  if (!estimate.held.position) {
    Estimate still = estimate;
    still.guess.conventions.offset = {};
    still.held.position = true;
    holdIfNoWorse(estimate, {still});
  }
  if (!estimate.held.turn) {
    Estimate still = estimate;
    still.guess.conventions.turn = 0;
    still.held.turn = true;
    holdIfNoWorse(estimate, {still});
  }
  std::vector<Estimate> choices;
  for (const double fov : roundFovsNear(estimate.guess.conventions.fov)) {
    Estimate& choice = choices.emplace_back(estimate);
    choice.guess.conventions.fov = fov;
    choice.held.fov = true;
  }
  holdIfNoWorse(estimate, choices);
  choices.clear();
  for (const std::optional<double> scale :
       roundScalesNear(Mimic(observed_, estimate.guess).wallScale(), observed_.size())) {
    Estimate& choice = choices.emplace_back(estimate);
    choice.guess.conventions.wallScale = scale;
    choice.held.scale = true;
  }
  holdIfNoWorse(estimate, choices);
}

void Search::refine(Estimate& estimate) const {
  for (const std::uint64_t round : {1, 2, 3}) {
    chooseTextures(few_, estimate.guess);
    fitShading(few_, estimate.guess);
    chooseSampling(many_, estimate.guess);
    move(few_, estimate, round == 1 ? 1 : 0.25, {0, estimate.held.position ? 150 : 600, round});
  }
  roundOff(estimate);
  chooseSampling(many_, estimate.guess);
  chooseTextures(many_, estimate.guess);
  fitShading(many_, estimate.guess);
  move(many_, estimate, 0.03, {0, 200});
  polishGains(many_, estimate.guess);
  estimate.loss = many_.loss(estimate.guess);
}

/// A wrong fog pulls the camera and the choices of texture with it, so they are fitted again.
void Search::refineFog(Estimate& estimate) const {
  for (int round = 0; round < 2 && refitFog(few_, estimate.guess); ++round) {
    chooseTextures(few_, estimate.guess);
    chooseSampling(many_, estimate.guess);
    move(few_, estimate, 0.25, {0, estimate.held.position ? 100 : 400});
    roundOff(estimate);
    polishGains(many_, estimate.guess);
    estimate.loss = many_.loss(estimate.guess);
  }
}

std::optional<Estimate> Search::simplified(const Estimate& estimate, Simplification what) const {
  Estimate simpler = estimate;
  Conventions& conventions = simpler.guess.conventions;
  if (what == Simplification::FogByDepth) {
    if (std::exchange(simpler.guess.fogRange, FogRange::Depth) == FogRange::Depth)
      return std::nullopt;
    return simpler;
  }
  if (what == Simplification::NoFog) {
    simpler.guess.fogRange = FogRange::Depth;
    if (!std::exchange(conventions.fog, std::nullopt)) return std::nullopt;
    fitGains(many_, simpler.guess);
    polishGains(many_, simpler.guess);
    return simpler;
  }
  if (what == Simplification::NoRayStep)
    return std::exchange(conventions.rayStep, std::nullopt) ? std::optional(simpler) : std::nullopt;

  std::vector<double> fovs{conventions.fov};
  if (what == Simplification::UsualCamera) {
    conventions.offset = {};
    conventions.turn = 0;
    fovs = roundFovsNear(conventions.fov);
  }
  std::optional<Estimate> best;
  for (const double fov : fovs) {
    for (const std::optional<double> scale : usualScales(observed_.size())) {
      conventions.fov = fov;
      conventions.wallScale = scale;
      simpler.loss = few_.loss(simpler.guess);
      if (!best || simpler.loss < best->loss * 0.98) best = simpler;
    }
  }
  if (best) chooseSampling(many_, best->guess);
  return best;
}

std::optional<Estimate> Search::withLateFaces(const Estimate& estimate) const {
  std::optional<Estimate> best;
  for (const LateFaces faces : {LateFaces::NorthAndEast, LateFaces::SouthAndWest}) {
    for (const double fov : roundFovsNear(estimate.guess.conventions.fov)) {
      Estimate late{estimate.guess, {.position = true, .turn = true, .fov = true}};
      Conventions& conventions = late.guess.conventions;
      aim<4>(conventions, {0, 0, 0, fov});
      conventions.rayStep.reset();
      conventions.texelColumns = TexelColumns::Down;
      late.guess.faults.lateFaces = faces;
      late.loss = many_.loss(late.guess);
      if (!best || late.loss < best->loss) best = late;
    }
  }
  const double known = many_.loss(estimate.guess);
  if (!best || best->loss > 1.5 * known) return std::nullopt;
  move(few_, *best, 0.25, {0, 60});
  chooseSampling(many_, best->guess);
  return many_.loss(best->guess) < 0.7 * known ? best : std::nullopt;
}

void Search::adapt(Estimate& estimate) const {
  const Estimate before = estimate;
  estimate.held = {};
  fitGains(few_, estimate.guess);
  move(few_, estimate, 1, {0, 300});
  fitGains(many_, estimate.guess);
  if (many_.loss(estimate.guess) > many_.loss(before.guess) * 0.97) estimate = before;
}

Estimate Search::reconsidered(Estimate estimate) const {
  estimate.held = {};
  estimate.guess.conventions.rayStep.reset();
  estimate.guess.conventions.texelColumns = TexelColumns::Down;
  move(fewest_, estimate, 2, {150, 900});
  chooseSampling(few_, estimate.guess);
  move(few_, estimate, 0.25, {0, 400});
  // A view with few edges shows where they are only in the columns next to them.
  constexpr int kMostColumns = 640;
  move(Samples(observed_, skyline_, kMostColumns), estimate, 0.1, {0, 250});
  fitGains(many_, estimate.guess);
  return estimate;
}

std::vector<Estimate> Search::refineBest(std::vector<Estimate> estimates,
                                         const Threads& threads) const {
  constexpr std::ptrdiff_t kRefined = 4;
  sortByRank(estimates);
  const auto faultless =
      std::find_if(estimates.begin(), estimates.end(),
                   [](const Estimate& estimate) { return !estimate.guess.faults.movesWalls(); });
  if (faultless != estimates.end() && faultless - estimates.begin() >= kRefined)
    estimates[kRefined - 1] = *faultless;
  estimates.resize(std::min(kRefined, std::ssize(estimates)));
  threads.forEach(static_cast<int>(estimates.size()),
                  [&](int i, int /*worker*/) { refine(estimates[i]); });
  sortByRank(estimates);
  refineFog(estimates.front());
  return estimates;
}

std::vector<Estimate> Search::lookFurther(const std::vector<Estimate>& cameras,
                                          const Estimate& best, const Threads& threads) const {
  constexpr std::size_t kMostCameras = 12;
  std::vector<Estimate> estimates;
  for (const Estimate& camera : cameras) {
    const bool isReserved = !camera.guess.faults.movesWalls();
    if (isReserved ||
        (estimates.size() < 2 * kMostCameras && camera.loss < 2 * cameras.front().loss + 0.05))
      estimates.insert(estimates.end(), 2, camera);
  }
  const std::size_t searchedWidely = estimates.size();
  for (const Projection projection : {Projection::Planar, Projection::Angular}) {
    Estimate variant{best.guess};
    variant.guess.conventions.projection = projection;
    estimates.insert(estimates.end(), 2, variant);
  }
  threads.forEach(static_cast<int>(estimates.size()), [&](int i, int /*worker*/) {
    Estimate& estimate = estimates[i];
    const bool isSecond = i % 2 == 1;
    if (std::cmp_less(i, searchedWidely)) {
      // Until the textures are in place, nothing tells whether they are mirrored.
      fitAppearance(estimate);
      estimate.guess.faults.mirrors.fill(isSecond);
      searchWidely(estimate, i);
    } else if (isSecond) {
      searchWidely(estimate, i);
    } else {
      move(few_, estimate, 2, {60, 600});
    }
    fitRoughly(estimate);
  });
  return refineBest(estimates, threads);
}

std::vector<Estimate> Search::run(const std::vector<Estimate>& cameras,
                                  const Threads& threads) const {
  std::vector<Estimate> estimates = cameras;
  for (const Estimate& usual : usualCameras(threads)) estimates.push_back(usual);
  threads.forEach(static_cast<int>(estimates.size()),
                  [&](int i, int /*worker*/) { fitRoughly(estimates[i]); });
  estimates = refineBest(estimates, threads);
  constexpr double kAsGoodAsExact = 0.015;
  if (estimates.front().loss < kAsGoodAsExact && estimates.front().guess.faults.count() == 0)
    return estimates;

  for (const Estimate& more : lookFurther(cameras, estimates.front(), threads))
    estimates.push_back(more);
  sortByRank(estimates);
  return estimates;
}

}  // namespace gridcast::internal::fit
