#include "fit/selection.hpp"

#include <utility>
#include "fit/lookalikes.hpp"
#include "fit/seams.hpp"

namespace gridcast::internal::fit {
namespace {

struct Scored {
  Estimate estimate;
  Residual residual;
};

const Scored& leastMissed(const std::vector<Scored>& scored) {
  return *std::min_element(scored.begin(), scored.end(), [](const Scored& a, const Scored& b) {
    return a.residual.missed < b.residual.missed;
  });
}

std::set<FaultId> idsOf(const Scored& tried) {
  std::set<FaultId> ids;
  for (const auto& [fault, remove] : listFaults(tried.estimate.guess.faults)) ids.insert(fault.id);
  return ids;
}

Estimate withoutAny(const std::set<FaultId>& ids, Estimate estimate) {
  for (const auto& [fault, remove] : listFaults(estimate.guess.faults)) {
    if (ids.contains(fault.id)) remove(estimate.guess.faults);
  }
  return estimate;
}

/// Two faults can undo each other, as a mirrored view of mirrored textures does. Then neither can
/// be removed alone. Both may have the same id.
std::vector<Scored> withoutPairs(const Scored& tried, const Scorer& scorer) {
  const std::set<FaultId> ids = idsOf(tried);
  const std::size_t count = listFaults(tried.estimate.guess.faults).size();
  std::vector<Scored> scored;
  for (auto first = ids.begin(); first != ids.end(); ++first) {
    for (auto second = first; second != ids.end(); ++second) {
      const Estimate reduced = withoutAny({*first, *second}, tried.estimate);
      if (listFaults(reduced.guess.faults).size() + 2 <= count)
        scored.push_back({reduced, scorer.score(reduced.guess)});
    }
  }
  return scored;
}

/// The best that can be done without one fault.
Scored without(const FaultEntry& entry, const Estimate& estimate, const Search& search,
               const Scorer& scorer) {
  Estimate reduced = estimate;
  entry.remove(reduced.guess.faults);
  std::vector<Estimate> ways{reduced};
  Conventions& conventions = reduced.guess.conventions;
  if (entry.fault.id == FaultId::FacesSwapped) {
    conventions.turnsNames = !conventions.turnsNames;
    ways.push_back(reduced);
  } else if (entry.fault.id == FaultId::AxesSwapped) {
    // The same place within a cell may show the same, as it does near the map's diagonal.
    const Observation& observed = search.observed();
    const Mimic swapped(observed, estimate.guess);
    const Vec2 offset =
        (swapped.position() - observed.shot.pose.position) / observed.world.cellSize;
    aim<4>(conventions,
           {offset.x - std::round(offset.x), offset.y - std::round(offset.y),
            shorterTurn(observed.shot.pose.heading, swapped.heading()), conventions.fov});
    ways.push_back(reduced);
  } else if (entry.fault.id == FaultId::IntegerDistance ||
             entry.fault.id == FaultId::UnclippedTexture) {
    if (const auto scaled = scaledLike(search.observed(), reduced.guess, estimate.guess))
      ways.push_back({*scaled, reduced.held});
  }
  std::vector<Scored> scored;
  for (Estimate& way : ways) {
    search.adapt(way);
    scored.push_back({way, scorer.score(way.guess)});
  }
  // A fault that explains little may only be making up for a camera that is a little off.
  if (const Scored& best = leastMissed(scored);
      std::cmp_less(10 * best.residual.missed, search.observed().size().area())) {
    const Estimate other = search.reconsidered(best.estimate);
    scored.push_back({other, scorer.score(other.guess)});
  }
  return leastMissed(scored);
}

/// Removes one fault after another, until the picture is clearly worse without each that is left.
void pruneFaults(Scored& tried, const Search& search, const Scorer& scorer,
                 const Threads& threads) {
  for (;;) {
    const std::vector<FaultEntry> entries = listFaults(tried.estimate.guess.faults);
    std::vector<Scored> reduced = withoutPairs(tried, scorer);
    reduced.insert(reduced.begin(), entries.size(), {});
    threads.forEach(static_cast<int>(entries.size()), [&](int i, int /*worker*/) {
      reduced[i] = without(entries[i], tried.estimate, search, scorer);
    });
    std::erase_if(reduced, [&](const Scored& other) {
      return scorer.isClearlyBetter(tried.residual, other.residual);
    });
    if (reduced.empty()) return;
    tried = leastMissed(reduced);
  }
}

/// The search may have found only one of several guesses that look alike. This takes any that is
/// clearly better or has fewer faults, and returns those that do as well.
std::vector<Scored> tryLookalikes(Scored& tried, const Search& search, const Scorer& scorer,
                                  const Threads& threads) {
  std::vector<Scored> ties;
  for (const Guess& guess : lookalikesOf(search.samples(), tried.estimate.guess)) {
    Scored lookalike{{guess, tried.estimate.held}};
    search.adapt(lookalike.estimate);
    lookalike.residual = scorer.score(lookalike.estimate.guess);
    if (scorer.isClearlyBetter(tried.residual, lookalike.residual)) continue;
    pruneFaults(lookalike, search, scorer, threads);
    if (scorer.isClearlyBetter(lookalike.residual, tried.residual) ||
        idsOf(lookalike).size() < idsOf(tried).size()) {
      tried = std::move(lookalike);
    } else {
      ties.push_back(std::move(lookalike));
    }
  }
  return ties;
}

/// Of the conventions that one view cannot tell apart, the simplest are the most likely to hold in
/// another.
void simplify(Scored& tried, const Search& search, const Scorer& scorer) {
  for (const Simplification what :
       {Simplification::UsualCamera, Simplification::UsualScale, Simplification::FogByDepth,
        Simplification::NoFog, Simplification::NoRayStep}) {
    const std::optional<Estimate> simpler = search.simplified(tried.estimate, what);
    if (!simpler) continue;
    Residual residual = scorer.score(simpler->guess);
    if (scorer.isAboutAsGood(residual, tried.residual)) tried = {*simpler, std::move(residual)};
  }
}

/// One for each id, with all its faces.
std::vector<NamedFault> nameFaults(const Scored& tried, const Scorer& scorer) {
  std::vector<NamedFault> faults;
  for (const FaultId id : idsOf(tried)) {
    NamedFault& named = faults.emplace_back(NamedFault{id});
    for (const auto& [fault, remove] : listFaults(tried.estimate.guess.faults)) {
      if (fault.id != id) continue;
      if (!named.advice.ends_with(fault.advice))
        named.advice += (named.advice.empty() ? "" : " ") + fault.advice;
      named.faces.insert(named.faces.end(), fault.faces.begin(), fault.faces.end());
    }
    named.pixels =
        scorer.score(withoutAny({id}, tried.estimate).guess).missed - tried.residual.missed;
  }
  return faults;
}

}  // namespace

Selection selectGuess(std::vector<Estimate> estimates, const Search& search, Scorer& scorer,
                      const Threads& threads) {
  const std::vector<BlankEdge> edges =
      findBlankEdges(search.observed(), estimates.front().guess, scorer.tolerance());
  std::vector<Cell> excused;
  for (const BlankEdge& edge : edges)
    excused.insert(excused.end(), edge.pixels.begin(), edge.pixels.end());
  scorer.excuse(excused);
  std::vector<Scored> scored(estimates.size());
  threads.forEach(static_cast<int>(estimates.size()), [&](int i, int /*worker*/) {
    scored[i] = {estimates[i], scorer.score(estimates[i].guess)};
  });

  // Of those that are not clearly worse than the best, the one with the fewest faults is taken.
  const Residual best = leastMissed(scored).residual;
  std::erase_if(scored,
                [&](const Scored& other) { return scorer.isClearlyBetter(best, other.residual); });
  const auto costOf = [&](const Scored& tried) {
    return std::tuple(idsOf(tried).size(), !scorer.isAboutAsGood(tried.residual, best),
                      !tried.estimate.held.position);
  };
  Scored taken =
      *std::min_element(scored.begin(), scored.end(),
                        [&](const Scored& a, const Scored& b) { return costOf(a) < costOf(b); });
  if (const std::optional<Estimate> late = search.withLateFaces(taken.estimate)) {
    Residual residual = scorer.score(late->guess);
    if (scorer.isClearlyBetter(residual, taken.residual)) {
      taken = {*late, std::move(residual)};
      scored.clear();
    }
  }
  pruneFaults(taken, search, scorer, threads);
  for (Scored& tie : tryLookalikes(taken, search, scorer, threads))
    scored.push_back(std::move(tie));
  simplify(taken, search, scorer);

  Selection selection{taken.estimate.guess, nameFaults(taken, scorer)};
  std::set<FaultId>& ambiguous = selection.ambiguous;
  const std::set<FaultId> ours = idsOf(taken);
  for (const Scored& tie : scored) {
    const std::set<FaultId> theirs = idsOf(tie);
    if (theirs.size() == ours.size())
      std::set_symmetric_difference(ours.begin(), ours.end(), theirs.begin(), theirs.end(),
                                    std::inserter(ambiguous, ambiguous.end()));
  }
  std::erase_if(selection.faults,
                [&](const NamedFault& fault) { return ambiguous.contains(fault.id); });
  if (!edges.empty()) {
    scorer.excuse({});
    selection.faults.push_back(nameBlankEdges(edges));
    selection.faults.back().pixels = scorer.score(selection.guess).missed - taken.residual.missed;
  }
  scorer.excuse(excused);
  if (const auto seam = findSeam(taken.residual, search.observed(), selection.guess, scorer)) {
    selection.faults.push_back(nameSeam(seam->color));
    selection.faults.back().pixels = std::ssize(seam->pixels);
    excused.insert(excused.end(), seam->pixels.begin(), seam->pixels.end());
    scorer.excuse(excused);
  }
  return selection;
}

}  // namespace gridcast::internal::fit
