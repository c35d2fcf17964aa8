#include "fit/fit.hpp"

#include <fmt/format.h>
#include <utility>
#include "base/core/text.hpp"
#include "fit/cameras.hpp"
#include "fit/choices.hpp"
#include "fit/outline.hpp"
#include "fit/quirks.hpp"
#include "fit/remarks.hpp"
#include "fit/selection.hpp"
#include "fit/settings.hpp"
#include "fit/sheet.hpp"
#include "fit/trials.hpp"

namespace gridcast::internal::fit {
namespace {

std::string onAmbiguity(const std::set<FaultId>& ids) {
  std::vector<std::string_view> names(ids.size());
  std::transform(ids.begin(), ids.end(), names.begin(), nameOf<FaultId>);
  return fmt::format(
      "This view does not tell whether the cause is {}. Take one that looks into a corner from a "
      "few cells away, at a place where the level is not symmetrical.",
      alternatives(names));
}

std::vector<std::string> remarksOnFailure(const Trial& trial, const Observation& observed,
                                          bool hasOutline) {
  if (trial.isPlain)
    return {"The picture is too plain to tell anything: another camera would explain it as well."};
  if (trial.rest.scattered > 0)
    return {fmt::format(
        "{} pixels are scattered over the picture in colours that the scene has nowhere near them. "
        "If the screenshot is a JPEG, raise --tolerance.",
        withCommas(trial.rest.scattered))};
  if (hasOutline) return remarksOn(trial.residual, observed, trial.guess, trial.allowed.misses);
  if (!trial.rest.areas.empty()) return {};
  return {
      "Check that the scene has the screenshot's level and textures, and its pose to within "
      "half a cell and five degrees, and that the screenshot is not resampled."};
}

FitResult resultOf(const Request& request, const View& view, const Trials& trials,
                   const Trial& trial, const Selection& selection,
                   const std::optional<OutlineFit>& outline) {
  const Observation& observed = trials.observed();
  const Remainder& rest = trial.rest;
  const bool isRestExplained =
      rest.isSmall && (selection.ambiguous.empty() || !selection.faults.empty());
  FitResult result{.isExplained = isRestExplained && rest.areas.empty(),
                   .pixels = view.pixels(),
                   .pixelsBefore = trials.missedBefore(trial.tolerance),
                   .pixelsAfter = trial.residual.missed,
                   .tolerance = trial.tolerance,
                   .warnings = trials.warnings(),
                   .sheet = sheetOf(observed, trial.right.picture, trial.residual, rest.areas)};
  for (const auto& [box, pixels] : rest.areas)
    result.areas.push_back({view.blocks.placeOf(box), pixels});
  if (view.blocks.size.area() > 1) result.quirks.push_back(nameBlocks(view.blocks.size));
  if (isRestExplained) {
    result.faults = selection.faults;
    for (const QuirkId id : trial.quirks) result.quirks.push_back(nameQuirk(id));
    if (200 * rest.nearMisses > result.pixels)
      result.remarks = {
          fmt::format("{} of those that are left show the texel next to the one expected, as when "
                      "coordinates are summed in single precision.",
                      withCommas(rest.nearMisses))};
    result.unsettled = unsettledIn(observed, trial.guess, trials.scorer());
  } else if (!rest.isSmall) {
    result.remarks = remarksOnFailure(trial, observed, outline.has_value());
    result.settled =
        outline ? settledBy(trial.residual, observed, trial.guess, outline->fov) : Settled{};
    if (trial.allowed.mustBeExact() && !trial.isPlain && rest.scattered == 0)
      result.unsettled = {
          "Coarse walls fill the nearest match, and in such a view only an exact one counts. "
          "Take a screenshot from further back, with the floor and the ceiling in it."};
  }
  if (!rest.areas.empty())
    result.remarks.insert(result.remarks.begin(),
                          adviceOnAreas(result.areas, {request.crop.width, request.crop.height}));
  if (rest.isSmall && !selection.ambiguous.empty())
    result.unsettled.insert(result.unsettled.begin(), onAmbiguity(selection.ambiguous));
  result.settings = patchBetween(
      request.scene, isRestExplained ? trials.withLimits(trial, result.faults) : trial.scene);
  return result;
}

FitResult fitView(const Request& request, const View& view, ImageCache& cache,
                  const Threads& threads, Simd simd) {
  Trials trials(request, view, cache, simd);
  const Observation& observed = trials.observed();
  const Skyline skyline(observed);
  const std::vector<Estimate> cameras = findCameras(observed, skyline, threads);
  const Search search(observed, skyline);
  const Selection selection =
      selectGuess(search.run(cameras, threads), search, trials.scorer(), threads);
  const Trial trial = trials.tryGuess(selection.guess);
  const std::optional<OutlineFit> outline =
      trial.rest.isSmall ? std::nullopt : fitOutline(observed, skyline, cameras, threads);
  if (!outline || agreesWith(*outline, trial.guess, observed))
    return resultOf(request, view, trials, trial, selection, outline);
  // The areas are worth more than an outline that their guess contradicts.
  if (!trial.rest.areas.empty())
    return resultOf(request, view, trials, trial, selection, std::nullopt);

  // The search went by colours that are wrong, so the outline gives the nearest settings.
  Guess guess = outline->guess;
  chooseTextures(search.samples(), guess);
  Trial nearest = trials.tryGuess(guess);
  // Its faults have not been tested, so it explains nothing.
  nearest.rest = {};
  return resultOf(request, view, trials, nearest, {guess}, outline);
}

}  // namespace

FitResult fitScene(const Request& request, ImageCache& cache, const Threads& threads, Simd simd) {
  const View view = viewOf(request);
  if (std::cmp_less(4 * view.pixels(), view.picture.size().area()))
    throw Error("--ignore leaves less than a quarter of the picture; use --crop");
  FitResult whole = fitView(request, view, cache, threads, simd);
  const std::optional<View> small = shrunk(view);
  // Flat colours and large texels can make blocks too.
  if (!small || (whole.isExplained && 2000 * whole.pixelsAfter <= whole.pixels)) return whole;
  FitResult byBlocks = fitView(request, *small, cache, threads, simd);
  const bool tellsMore = byBlocks.isExplained ||
                         (!whole.isExplained && (!byBlocks.settled || byBlocks.settled->outline ||
                                                 !byBlocks.areas.empty()));
  return tellsMore ? std::move(byBlocks) : std::move(whole);
}

}  // namespace gridcast::internal::fit
