#include "fit/search.hpp"

#include <cmath>
#include <utility>
#include "fit/choices.hpp"
#include "fit/layouts.hpp"
#include "fit/ruler.hpp"
#include "fit/shading.hpp"

namespace gridcast::internal::fit {
namespace {

/// What people write near a field of view: whole degrees, or a camera plane of whole hundredths.
/// The roundest come first.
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

Search::Search(const Evidence& evidence, const Skyline& skyline)
    : evidence_(evidence),
      skyline_(skyline),
      fewest_(evidence, skyline, 20),
      few_(evidence, skyline, 56),
      many_(evidence, skyline, 200) {}

/// `reach` scales how far it looks. A wall looks much the same from further off through a longer
/// lens, and from a little to the side. So the camera is moved about the point that it looks at,
/// with that point's picture kept in place, and those two moves can be large.
void Search::move(const Samples& samples, Lead& lead, double reach, Effort effort) const {
  Conventions& conventions = lead.guess.conventions;
  const Conventions before = conventions;
  const Held& held = lead.held;
  const Mimic mimic(evidence_, lead.guess);
  if (!mimic.canSee()) return;
  const double scale = mimic.wallScale();
  const double cell = evidence_.world.cellSize.x;
  const double distance = std::max(mimic.sight(evidence_.size().width / 2).distance / cell, 0.1);
  const auto aheadAt = [&](double turn) { return unitVector(evidence_.shot.pose.heading + turn); };
  const auto lossAt = [&](const std::array<double, 5>& point) {
    const auto [aside, back, turn, zoom, stretch] = point;
    const Vec2 ahead = aheadAt(before.turn + turn);
    Vec2 shift = (aheadAt(before.turn) - ahead) * distance - ahead * back + rightOf(ahead) * aside;
    if (lead.guess.faults.swapsPosition()) shift = {shift.y, shift.x};
    const double further = std::max(1 + back / distance, 0.1);
    const double longer = further * std::max(1 + zoom, 0.1);
    const Vec2 offset = held.position ? before.offset : before.offset + shift;
    const double fov = before.projection == Projection::Planar
                           ? 2 * angleOf({longer, tanDegrees(before.fov / 2)})
                           : before.fov / longer;
    aim<4>(conventions, {offset.x, offset.y, before.turn + turn, held.fov ? before.fov : fov});
    if (!held.scale) conventions.wallScale = scale * further * std::max(1 + stretch, 0.1);
    return samples.loss(lead.guess);
  };
  const auto unless = [&](bool isHeld, double spread) { return isHeld ? 0 : spread * reach; };
  effort.isLocal = true;
  lead.loss =
      lossAt(minimise<5>({},
                         {unless(held.position, 0.03), unless(held.position, 0.25),
                          unless(held.turn, 2), unless(held.fov, 0.03), unless(held.scale, 0.015)},
                         effort, lossAt));
}

/// Searches all cameras by the colours too, for a view whose skyline fits many.
void Search::roam(Lead& lead, std::uint64_t seed) const {
  Ruler ruler(evidence_, skyline_, 24);
  Conventions& conventions = lead.guess.conventions;
  const auto lossAt = [&](const std::array<double, 5>& point) {
    aim(conventions, point);
    const double offSkyline = ruler.measure(lead.guess);
    conventions.wallScale =
        conventions.wallScale.value_or(1) * std::exp2(std::clamp(point[4], -2.0, 2.0));
    return offSkyline + fewest_.loss(lead.guess);
  };
  const double share = lead.held.position ? 0 : 1;
  lossAt(minimise<5>({0, 0, 0, kMiddleFov, 0},
                     {kMostOffset * share, kMostOffset * share, kMostTurn * share, kFovSpread,
                      ruler.knowsScale() ? 0.0 : 1.0},
                     lead.held.position ? Effort{200, 200, seed} : Effort{400, 1100, seed},
                     lossAt));
}

/// The best few of those that most programs have. A view with little skyline may give no other
/// lead.
std::vector<Lead> Search::usualCameras(const Threads& threads) const {
  std::vector<Lead> leads;
  for (const Projection projection : {Projection::Planar, Projection::Angular}) {
    for (const double fov :
         {evidence_.stated.fov, 60.0, 2 * angleOf({100, 66}), 70.0, 75.0, 80.0, 90.0}) {
      for (const auto scale :
           {evidence_.stated.wallScale, std::optional<double>(evidence_.size().height)}) {
        Lead lead{{evidence_.stated}, {true, true, true, true}};
        lead.guess.conventions.projection = projection;
        lead.guess.conventions.fov = fov;
        lead.guess.conventions.wallScale = scale;
        leads.push_back(lead);
      }
    }
  }
  threads.forEach(static_cast<int>(leads.size()), [&](int i, int /*worker*/) {
    chooseTextures(fewest_, leads[i].guess);
    leads[i].loss = few_.loss(leads[i].guess);
  });
  sortByRank(leads);
  leads.resize(3);
  leads.push_back({leads.front().guess, {.position = true, .turn = true}});
  return leads;
}

void Search::dress(Lead& lead) const {
  chooseTextures(few_, lead.guess);
  fitShading(fewest_, lead.guess);
}

void Search::begin(Lead& lead) const {
  dress(lead);
  chooseSampling(fewest_, lead.guess);
  move(fewest_, lead, 1, lead.held.position ? Effort{30, 100} : Effort{60, 600});
  fitGains(few_, lead.guess);
  lead.loss = few_.loss(lead.guess);
}

/// Takes the best of some choices that each hold one more number, if the rest can make up for it.
void Search::holdIfNoWorse(Lead& lead, const std::vector<Lead>& choices) const {
  std::optional<Lead> best;
  for (Lead choice : choices) {
    choice.loss = many_.loss(choice.guess);
    if (!best || choice.loss < best->loss * 0.98) best = choice;
  }
  const double allowed = lead.loss * 1.03 + 0.0003;
  if (!best || best->loss > lead.loss + 0.25) return;
  if (best->loss > allowed) {
    move(few_, *best, 0.3, {0, 200});
    chooseSampling(few_, best->guess);
    best->loss = many_.loss(best->guess);
  }
  if (best->loss <= allowed) lead = *best;
}

void Search::roundOff(Lead& lead) const {
  lead.loss = many_.loss(lead.guess);
  if (!lead.held.position) {
    Lead still = lead;
    still.guess.conventions.offset = {};
    still.held.position = true;
    holdIfNoWorse(lead, {still});
  }
  if (!lead.held.turn) {
    Lead still = lead;
    still.guess.conventions.turn = 0;
    still.held.turn = true;
    holdIfNoWorse(lead, {still});
  }
  std::vector<Lead> choices;
  for (const double fov : roundFovsNear(lead.guess.conventions.fov)) {
    Lead& choice = choices.emplace_back(lead);
    choice.guess.conventions.fov = fov;
    choice.held.fov = true;
  }
  holdIfNoWorse(lead, choices);
  choices.clear();
  for (const std::optional<double> scale :
       roundScalesNear(Mimic(evidence_, lead.guess).wallScale(), evidence_.size())) {
    Lead& choice = choices.emplace_back(lead);
    choice.guess.conventions.wallScale = scale;
    choice.held.scale = true;
  }
  holdIfNoWorse(lead, choices);
}

void Search::finish(Lead& lead) const {
  for (const std::uint64_t round : {1, 2, 3}) {
    chooseTextures(few_, lead.guess);
    fitShading(few_, lead.guess);
    chooseSampling(many_, lead.guess);
    move(few_, lead, round == 1 ? 1 : 0.25, {0, lead.held.position ? 150 : 600, round});
  }
  roundOff(lead);
  chooseSampling(many_, lead.guess);
  chooseTextures(many_, lead.guess);
  fitShading(many_, lead.guess);
  move(many_, lead, 0.03, {0, 200});
  polishGains(many_, lead.guess);
  lead.loss = many_.loss(lead.guess);
}

std::optional<Lead> Search::simplified(const Lead& lead, Simplification what) const {
  Lead simpler = lead;
  Conventions& conventions = simpler.guess.conventions;
  if (what == Simplification::NoFog) {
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
  std::optional<Lead> best;
  for (const double fov : fovs) {
    for (const std::optional<double> scale : usualScales(evidence_.size())) {
      conventions.fov = fov;
      conventions.wallScale = scale;
      simpler.loss = few_.loss(simpler.guess);
      if (!best || simpler.loss < best->loss * 0.98) best = simpler;
    }
  }
  if (best) chooseSampling(many_, best->guess);
  return best;
}

void Search::adapt(Lead& lead) const {
  const Lead before = lead;
  lead.held = {};
  fitGains(few_, lead.guess);
  move(few_, lead, 1, {0, 300});
  fitGains(many_, lead.guess);
  if (many_.loss(lead.guess) > many_.loss(before.guess) * 0.97) lead = before;
}

Lead Search::reconsidered(Lead lead) const {
  lead.held = {};
  lead.guess.conventions.rayStep.reset();
  lead.guess.conventions.texelColumns = TexelColumns::Down;
  move(fewest_, lead, 2, {150, 900});
  chooseSampling(few_, lead.guess);
  move(few_, lead, 0.25, {0, 400});
  // A view with few edges shows where they are only in the columns next to them.
  constexpr int kMostColumns = 640;
  move(Samples(evidence_, skyline_, kMostColumns), lead, 0.1, {0, 250});
  fitGains(many_, lead.guess);
  return lead;
}

std::vector<Lead> Search::finishBest(std::vector<Lead> leads, const Threads& threads) const {
  constexpr std::ptrdiff_t kFinalists = 4;
  sortByRank(leads);
  const auto sound = std::find_if(leads.begin(), leads.end(),
                                  [](const Lead& lead) { return !lead.guess.faults.movesWalls(); });
  if (sound != leads.end() && sound - leads.begin() >= kFinalists) leads[kFinalists - 1] = *sound;
  leads.resize(std::min(kFinalists, std::ssize(leads)));
  threads.forEach(static_cast<int>(leads.size()), [&](int i, int /*worker*/) { finish(leads[i]); });
  sortByRank(leads);
  return leads;
}

std::vector<Lead> Search::lookFurther(const std::vector<Lead>& layouts, const Lead& best,
                                      const Threads& threads) const {
  constexpr std::size_t kMostLayouts = 12;
  std::vector<Lead> leads;
  for (const Lead& layout : layouts) {
    const bool isOwed = !layout.guess.faults.movesWalls();
    if (isOwed ||
        (leads.size() < 2 * kMostLayouts && layout.loss < 2 * layouts.front().loss + 0.05))
      leads.insert(leads.end(), 2, layout);
  }
  const std::size_t roamers = leads.size();
  for (const Projection projection : {Projection::Planar, Projection::Angular}) {
    Lead twin{best.guess};
    twin.guess.conventions.projection = projection;
    leads.insert(leads.end(), 2, twin);
  }
  threads.forEach(static_cast<int>(leads.size()), [&](int i, int /*worker*/) {
    Lead& lead = leads[i];
    const bool isSecond = i % 2 == 1;
    if (std::cmp_less(i, roamers)) {
      // Until the textures are in place, nothing tells whether they are mirrored.
      dress(lead);
      lead.guess.faults.mirrors.fill(isSecond);
      roam(lead, i);
    } else if (isSecond) {
      roam(lead, i);
    } else {
      move(few_, lead, 2, {60, 600});
    }
    begin(lead);
  });
  return finishBest(leads, threads);
}

std::vector<Lead> Search::run(const Threads& threads) const {
  const std::vector<Lead> layouts = findLayouts(evidence_, skyline_, threads);
  std::vector<Lead> leads = layouts;
  const std::vector<Lead> usual = usualCameras(threads);
  leads.insert(leads.end(), usual.begin(), usual.end());
  threads.forEach(static_cast<int>(leads.size()), [&](int i, int /*worker*/) { begin(leads[i]); });
  leads = finishBest(leads, threads);
  constexpr double kAsGoodAsExact = 0.015;
  if (leads.front().loss < kAsGoodAsExact && leads.front().guess.faults.count() == 0) return leads;

  const std::vector<Lead> more = lookFurther(layouts, leads.front(), threads);
  leads.insert(leads.end(), more.begin(), more.end());
  sortByRank(leads);
  return leads;
}

}  // namespace gridcast::internal::fit
