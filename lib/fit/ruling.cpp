#include "fit/ruling.hpp"

#include <set>
#include <utility>
#include "fit/twins.hpp"

namespace gridcast::internal::fit {
namespace {

struct Case {
  Lead lead;
  Trial trial;
};

const Case& leastMissed(const std::vector<Case>& cases) {
  return *std::min_element(cases.begin(), cases.end(), [](const Case& a, const Case& b) {
    return a.trial.missed < b.trial.missed;
  });
}

std::set<FaultId> idsOf(const Case& tried) {
  std::set<FaultId> ids;
  for (const Charge& charge : chargesIn(tried.lead.guess.faults)) ids.insert(charge.fault.id);
  return ids;
}

Lead withoutAny(const std::set<FaultId>& ids, Lead lead) {
  Faults& faults = lead.guess.faults;
  for (const auto& [fault, withdraw] : chargesIn(faults)) {
    if (ids.contains(fault.id)) withdraw(faults);
  }
  faults.bendsFloors = faults.bendsFloors && faults.fix != FisheyeFix::Once;
  return lead;
}

/// Two faults can undo each other, as a mirrored view of mirrored textures does. Then neither can
/// be withdrawn alone.
std::vector<Case> withoutPairs(const Case& tried, const Jury& jury) {
  const std::set<FaultId> ids = idsOf(tried);
  std::vector<Case> cases;
  for (auto first = ids.begin(); first != ids.end(); ++first) {
    for (auto second = first; second != ids.end(); ++second) {
      const Lead milder = withoutAny({*first, *second}, tried.lead);
      cases.push_back({milder, jury.judge(milder.guess)});
    }
  }
  return cases;
}

/// The best that can be done without one fault.
Case without(const Charge& charge, const Lead& lead, const Search& search, const Jury& jury) {
  Lead milder = lead;
  charge.withdraw(milder.guess.faults);
  if (milder.guess.faults.fix == FisheyeFix::Once) milder.guess.faults.bendsFloors = false;
  std::vector<Lead> ways{milder};
  Conventions& conventions = milder.guess.conventions;
  if (charge.fault.id == FaultId::FacesSwapped) {
    conventions.turnsNames = !conventions.turnsNames;
    ways.push_back(milder);
  } else if (charge.fault.id == FaultId::AxesSwapped) {
    // The same place within a cell may show the same, as it does near the map's diagonal.
    const Evidence& evidence = search.evidence();
    const Mimic swapped(evidence, lead.guess);
    const Vec2 offset =
        (swapped.position() - evidence.shot.pose.position) / evidence.world.cellSize;
    aim<4>(conventions,
           {offset.x - std::round(offset.x), offset.y - std::round(offset.y),
            shorterTurn(evidence.shot.pose.heading, swapped.heading()), conventions.fov});
    ways.push_back(milder);
  } else if (charge.fault.id == FaultId::IntegerDistance ||
             charge.fault.id == FaultId::UnclippedTexture) {
    if (const auto scaled = scaledLike(search.evidence(), milder.guess, lead.guess))
      ways.push_back({*scaled, milder.held});
  }
  std::vector<Case> cases;
  for (Lead& way : ways) {
    search.adapt(way);
    cases.push_back({way, jury.judge(way.guess)});
  }
  // A fault that explains little may only be making up for a camera that is a little off.
  if (const Case& best = leastMissed(cases);
      std::cmp_less(10 * best.trial.missed, search.evidence().size().area())) {
    const Lead other = search.reconsidered(best.lead);
    cases.push_back({other, jury.judge(other.guess)});
  }
  return leastMissed(cases);
}

/// Withdraws one charge after another, until the picture is clearly worse without each that is
/// left.
void acquit(Case& tried, const Search& search, const Jury& jury, const Threads& threads) {
  for (;;) {
    const std::vector<Charge> charges = chargesIn(tried.lead.guess.faults);
    std::vector<Case> milder = withoutPairs(tried, jury);
    milder.insert(milder.begin(), charges.size(), {});
    threads.forEach(static_cast<int>(charges.size()), [&](int i, int /*worker*/) {
      milder[i] = without(charges[i], tried.lead, search, jury);
    });
    std::erase_if(
        milder, [&](const Case& other) { return jury.isClearlyBetter(tried.trial, other.trial); });
    if (milder.empty()) return;
    tried = leastMissed(milder);
  }
}

/// The search may have come upon only one of some twins. This takes any that is clearly better or
/// has fewer faults, and returns those that do as well.
std::vector<Case> weighTwins(Case& tried, const Search& search, const Jury& jury,
                             const Threads& threads) {
  std::vector<Case> rivals;
  for (const Guess& guess : twinsOf(search.samples(), tried.lead.guess)) {
    Case twin{{guess, tried.lead.held}};
    search.adapt(twin.lead);
    twin.trial = jury.judge(twin.lead.guess);
    if (jury.isClearlyBetter(tried.trial, twin.trial)) continue;
    acquit(twin, search, jury, threads);
    if (jury.isClearlyBetter(twin.trial, tried.trial) || idsOf(twin).size() < idsOf(tried).size()) {
      tried = std::move(twin);
    } else {
      rivals.push_back(std::move(twin));
    }
  }
  return rivals;
}

/// Of the conventions that one view cannot tell apart, the plainest are the most likely to hold in
/// another.
void simplify(Case& tried, const Search& search, const Jury& jury) {
  for (const Simplification what : {Simplification::UsualCamera, Simplification::UsualScale,
                                    Simplification::NoFog, Simplification::NoRayStep}) {
    const std::optional<Lead> simpler = search.simplified(tried.lead, what);
    if (!simpler) continue;
    Trial trial = jury.judge(simpler->guess);
    if (jury.isAboutAsGood(trial, tried.trial)) tried = {*simpler, std::move(trial)};
  }
}

/// One for each id, with all its faces.
std::vector<NamedFault> nameFaults(const Case& tried, const Jury& jury) {
  const std::vector<Charge> charges = chargesIn(tried.lead.guess.faults);
  std::vector<NamedFault> faults;
  for (const FaultId id : idsOf(tried)) {
    NamedFault& named = faults.emplace_back(NamedFault{id});
    for (const auto& [fault, withdraw] : charges) {
      if (fault.id != id) continue;
      if (!named.advice.ends_with(fault.advice))
        named.advice += (named.advice.empty() ? "" : " ") + fault.advice;
      named.faces.insert(named.faces.end(), fault.faces.begin(), fault.faces.end());
    }
    named.pixels = jury.judge(withoutAny({id}, tried.lead).guess).missed - tried.trial.missed;
  }
  return faults;
}

}  // namespace

Ruling rule(std::vector<Lead> leads, const Search& search, Jury& jury, const Threads& threads) {
  const std::vector<BlankEdge> edges = jury.findBlankEdges(leads.front().guess);
  jury.leaveBlank(edges);
  std::vector<Case> cases(leads.size());
  threads.forEach(static_cast<int>(leads.size()), [&](int i, int /*worker*/) {
    cases[i] = {leads[i], jury.judge(leads[i].guess)};
  });

  // Of those that no other clearly beats, the one with the fewest faults is taken.
  const Trial best = leastMissed(cases).trial;
  std::erase_if(cases, [&](const Case& other) { return jury.isClearlyBetter(best, other.trial); });
  const auto burdenOf = [&](const Case& tried) {
    return std::tuple(idsOf(tried).size(), !jury.isAboutAsGood(tried.trial, best),
                      !tried.lead.held.position);
  };
  Case taken = *std::min_element(cases.begin(), cases.end(), [&](const Case& a, const Case& b) {
    return burdenOf(a) < burdenOf(b);
  });
  acquit(taken, search, jury, threads);
  for (Case& rival : weighTwins(taken, search, jury, threads)) cases.push_back(std::move(rival));
  simplify(taken, search, jury);

  Ruling ruling{taken.lead.guess, nameFaults(taken, jury)};
  std::set<FaultId> inDoubt;
  for (const Case& rival : cases) {
    const std::set<FaultId> ours = idsOf(taken);
    const std::set<FaultId> theirs = idsOf(rival);
    if (theirs.size() == ours.size())
      std::set_symmetric_difference(ours.begin(), ours.end(), theirs.begin(), theirs.end(),
                                    std::inserter(inDoubt, inDoubt.end()));
  }
  ruling.inDoubt.assign(inDoubt.begin(), inDoubt.end());
  std::erase_if(ruling.faults, [&](const NamedFault& fault) { return inDoubt.contains(fault.id); });
  if (!edges.empty()) {
    jury.leaveBlank({});
    ruling.faults.push_back(nameBlankEdges(edges));
    ruling.faults.back().pixels = jury.judge(ruling.guess).missed - taken.trial.missed;
    jury.leaveBlank(edges);
  }
  return ruling;
}

}  // namespace gridcast::internal::fit
