#include "fit/layouts.hpp"

#include "fit/mimic.hpp"
#include "fit/minimise.hpp"
#include "fit/ruler.hpp"

namespace gridcast::internal::fit {
namespace {

Lead followSkyline(Ruler& ruler, Lead lead, Effort effort) {
  const double share = lead.held.position ? 0 : 1;
  const auto lossAt = [&](const std::array<double, 4>& point) {
    aim(lead.guess.conventions, point);
    return ruler.measure(lead.guess);
  };
  lead.loss = lossAt(minimise<4>(
      {0, 0, 0, kMiddleFov},
      {kMostOffset * share, kMostOffset * share, kMostTurn * share, kFovSpread}, effort, lossAt));
  return lead;
}

/// Every set of up to two faults that move the skyline.
std::vector<Faults> faultsOfGeometry() {
  std::vector<Faults> views{{}, {.mirrorsView = true}};
  for (const SwappedAxes axes :
       {SwappedAxes::Position, SwappedAxes::Pose, SwappedAxes::Map, SwappedAxes::MapAndPosition})
    views.push_back({.axes = axes});
  std::vector<Faults> all;
  for (Faults faults : views) {
    for (const FisheyeFix fix : {FisheyeFix::Once, FisheyeFix::Never, FisheyeFix::Twice}) {
      for (const WholeDistance whole :
           {WholeDistance::No, WholeDistance::AfterFix, WholeDistance::BeforeFix}) {
        faults.fix = fix;
        faults.wholeDistance = whole;
        if (faults.count() <= 2 && (fix != FisheyeFix::Never || whole != WholeDistance::BeforeFix))
          all.push_back(faults);
      }
    }
  }
  return all;
}

/// The best few, and the best with no fault.
std::vector<Lead> shortlist(std::vector<Lead> leads, std::size_t best, std::size_t faultless) {
  sortByRank(leads);
  std::vector<Lead> kept;
  for (const Lead& lead : leads) {
    const bool isOwed = lead.guess.faults.count() == 0 && faultless > 0;
    if (kept.size() < best || isOwed) kept.push_back(lead);
    if (isOwed) --faultless;
  }
  return kept;
}

}  // namespace

std::vector<Lead> findLayouts(const Evidence& evidence, const Skyline& skyline,
                              const Threads& threads) {
  std::vector<Lead> leads;
  for (const Faults& faults : faultsOfGeometry()) {
    for (const Projection projection : {Projection::Planar, Projection::Angular}) {
      Guess guess{evidence.stated, faults};
      guess.conventions.projection = projection;
      guess.conventions.sampleAt = Lens{.projection = projection}.samplePoint();
      leads.push_back({guess, {.position = true, .turn = true}});
      leads.push_back({guess});
    }
  }
  threads.forEach(static_cast<int>(leads.size()), [&](int i, int /*worker*/) {
    Ruler ruler(evidence, skyline, 40);
    leads[i] =
        followSkyline(ruler, leads[i], leads[i].held.position ? Effort{60, 50} : Effort{200, 400});
  });
  leads = shortlist(leads, 20, 4);
  threads.forEach(static_cast<int>(leads.size()), [&](int i, int /*worker*/) {
    Ruler ruler(evidence, skyline, 128);
    Lead& lead = leads[i];
    lead.loss = ruler.measure(lead.guess);
    for (const std::uint64_t seed : {1, 2}) {
      const Lead other = followSkyline(
          ruler, lead, lead.held.position ? Effort{100, 80, seed} : Effort{150, 500, seed});
      if (other.loss < lead.loss) lead = other;
    }
  });
  sortByRank(leads);
  return leads;
}

double shareOnSkyline(const Evidence& evidence, const Skyline& skyline, const Guess& guess) {
  const Mimic mimic(evidence, guess);
  int near = 0;
  int outlined = 0;
  for (int x = 0; x < evidence.size().width; ++x) {
    const Rows drawn = mimic.slice(x).rows;
    const Rows seen = skyline.rowsAt(x);
    if (seen.count() >= evidence.size().height) continue;
    ++outlined;
    if (std::abs(drawn.top - seen.top) <= 2 && std::abs(drawn.bottom - seen.bottom) <= 2) ++near;
  }
  return 4 * outlined < evidence.size().width ? 0 : 1.0 * near / outlined;
}

}  // namespace gridcast::internal::fit
