#include "fit/fit.hpp"

#include <fmt/format.h>
#include <utility>
#include "base/json/values.hpp"
#include "fit/areas.hpp"
#include "fit/cameras.hpp"
#include "fit/choices.hpp"
#include "fit/outline.hpp"
#include "fit/quirks.hpp"
#include "fit/remainder.hpp"
#include "fit/remarks.hpp"
#include "fit/selection.hpp"
#include "fit/settings.hpp"
#include "fit/sheet.hpp"
#include "fit/sprite_widths.hpp"
#include "fit/view.hpp"

namespace gridcast::internal::fit {
namespace {

constexpr const char* kOrigin = "the fitted scene";

Document with(Document document, const SceneEdits& settings) {
  for (const auto& [key, value] : settings) document.set(key, value.text(), kOrigin);
  return document;
}

Observation observationOf(const View& view, const Node& root, const Scene& stated,
                          const Scene& bare) {
  Observation observed{bare.world,
                       stated.shot(),
                       {.fov = std::clamp(stated.shot().fov, kLeastFov, kMostFov),
                        .wallScale = stated.lens.wallScale,
                        .projection = stated.lens.projection,
                        .sampleAt = stated.lens.samplePoint(),
                        .fog = stated.world.fog}};
  observed.isColorOpen[Facet::Floor] = !root["floor"];
  observed.isColorOpen[Facet::Ceiling] = !root["ceiling"] && !root["sky"];
  observed.screenshot = view.picture;
  return observed;
}

std::int64_t countedIn(const Bitmap& picture) {
  return std::ranges::count_if(picture.values(), [](Color color) { return color.a != 0; });
}

/// The least tolerance that does about as well as the most.
int leastTolerance(const Scorer& scorer, const Bitmap& drawn, int most, std::int64_t pixels) {
  const std::int64_t enough = scorer.score(drawn, {most}).missed + pixels / 2000;
  int least = 0;
  while (least < most) {
    const int middle = (least + most) / 2;
    if (scorer.score(drawn, {middle}).missed <= enough) {
      most = middle;
    } else {
      least = middle + 1;
    }
  }
  return most;
}

std::string onAmbiguity(const std::set<FaultId>& ids) {
  std::vector<std::string_view> names(ids.size());
  std::transform(ids.begin(), ids.end(), names.begin(), nameOf<FaultId>);
  return fmt::format(
      "This view does not tell whether the cause is {}. Take one that looks into a corner from a "
      "few cells away, at a place where the level is not symmetrical.",
      alternatives(names));
}

/// A guess as a scene, and how that compares with the screenshot.
struct Trial {
  Guess guess;
  Document scene;
  Drawing right;
  std::vector<QuirkId> quirks;
  int tolerance = 0;
  Residual residual;
  Allowance allowed;
  bool isPlain = false;
  Remainder rest;
};

/// The fit of one view.
class Fitting {
 public:
  Fitting(const Request& request, const View& view, ImageCache& cache, Simd simd)
      : request_(request),
        view_(view),
        cache_(cache),
        simd_(simd),
        sized_(sizedScene()),
        stated_(read(sized_)),
        bare_(read(with(sized_, {{"side_shade", 1},
                                 {"face_gain", {}},
                                 {"floor_flip", {}},
                                 {"fog", {}},
                                 {"filter", {}}}))),
        observed_(observationOf(view, sized_.root(), stated_, bare_)),
        pixels_(countedIn(view.picture)),
        limits_{.tolerance = request.mostTolerance, .ignore = view.ignored, .shift = 1},
        scorer_(observed_, limits_, simd) {}

  FitResult run(const Threads& threads);

 private:
  [[nodiscard]] Scene read(const Document& document) const {
    return readScene(document, request_.overrides, cache_);
  }
  [[nodiscard]] Document sizedScene() const {
    Document given = request_.scene;
    request_.overrides.applyTo(given);
    return with(given, {{"resolution", toJson(view_.picture.size())}});
  }
  [[nodiscard]] Trial tryGuess(const Guess& guess) const;
  [[nodiscard]] Trial tryScene(const Guess& guess, Document scene) const;
  [[nodiscard]] SceneEdits testSettingsOf(const Trial& trial,
                                          const std::vector<NamedFault>& faults) const;
  [[nodiscard]] FitResult resultOf(const Trial& trial, const Selection& selection,
                                   const std::optional<OutlineFit>& outline) const;

  const Request& request_;
  const View& view_;
  ImageCache& cache_;
  Simd simd_;
  Document sized_;
  Scene stated_;
  Scene bare_;
  Observation observed_;
  std::int64_t pixels_;
  CompareLimits limits_;
  Scorer scorer_;
};

Trial Fitting::tryScene(const Guess& guess, Document scene) const {
  Trial trial{guess, std::move(scene)};
  const Scene fitted = read(trial.scene);
  trial.right = drawScene(fitted, simd_);
  Bitmap drawn = withDepartures(trial.right, observed_, guess);
  if (guess.fogRange == FogRange::RayLength && guess.conventions.fog)
    trial.quirks.push_back(QuirkId::FogByRayLength);
  trial.allowed =
      allowanceFor(countFacets(observed_, guess), pixels_, scorer_.hasFineDetail(drawn));
  trial.isPlain = scorer_.isTooPlain(guess);
  const auto judge = [&] {
    trial.tolerance = leastTolerance(scorer_, drawn, request_.mostTolerance, pixels_);
    trial.residual = scorer_.score(drawn, {trial.tolerance});
    if (!trial.isPlain)
      trial.rest = remainderOf(trial.residual, trial.allowed, observed_, guess, scorer_);
  };
  judge();
  if (trial.isPlain || trial.allowed.mustBeExact() ||
      (trial.rest.isSmall && trial.rest.areas.empty()))
    return trial;

  Residual left = scorer_.score(drawn);
  const std::size_t known = trial.quirks.size();
  const auto offer = [&](QuirkId id, Bitmap picture, std::int64_t leastGain) {
    Residual other = scorer_.score(std::move(picture));
    if (left.missed - other.missed < std::max(leastGain, scorer_.fewestThatCount())) return;
    left = std::move(other);
    trial.quirks.push_back(id);
  };
  if (!fitted.world.sprites.empty()) {
    const Drawing unfogged = drawScene(read(with(trial.scene, {{"fog", {}}})), simd_);
    offer(QuirkId::ShadedSprites, withSpritesShaded(left.drawn, unfogged, observed_), 0);
  }
  // These two show all over a picture, so a few pixels that they would explain are chance.
  offer(QuirkId::RoundedColumns,
        withColumnsRounded(left, trial.right, observed_, guess,
                           std::max(1, view_.blocks.size.width / view_.blocks.size.height),
                           scorer_.tolerance()),
        left.missed / 10);
  offer(QuirkId::BlendedEdges, withEdgesBlended(left, observed_, scorer_.tolerance()),
        left.missed / 2);
  if (trial.quirks.size() > known) {
    drawn = std::move(left.drawn);
    judge();
  }
  return trial;
}

Trial Fitting::tryGuess(const Guess& guess) const {
  Trial trial = tryScene(guess, with(sized_, settingsOf(guess, countFacets(observed_, guess),
                                                        observed_, sized_.root())));
  if (std::ranges::max(trial.right.sprites.values()) < 0) return trial;
  std::optional<Document> squared = withSquareSprites(trial.scene, read(trial.scene));
  if (!squared) return trial;
  Trial other = tryScene(guess, std::move(*squared));
  const bool isBetter = scorer_.score(other.residual.drawn).missed + scorer_.fewestThatCount() <=
                        scorer_.score(trial.residual.drawn).missed;
  return isBetter ? std::move(other) : std::move(trial);
}

/// Limits under which the program passes once its faults and unexplained areas are gone. One wrong
/// line is still too much, and so is half of the smallest fault or area.
SceneEdits Fitting::testSettingsOf(const Trial& trial,
                                   const std::vector<NamedFault>& faults) const {
  // The golden will have none of the quirks.
  const Bitmap drawn =
      withDepartures(trial.right, observed_, {trial.guess.conventions, trial.guess.faults});
  const int tolerance = hasItem(trial.quirks, QuirkId::FogByRayLength)
                            ? leastTolerance(scorer_, drawn, kMostTolerance, pixels_)
                            : trial.tolerance;
  const Residual residual = scorer_.score(drawn, {tolerance});
  std::int64_t fringe = residual.missed;
  for (const UnexplainedArea& area : trial.rest.areas) fringe -= area.pixels;
  fringe = std::max(fringe, countOutside(residual.misses, trial.rest.areas));
  std::int64_t spare = fringe / 2 + std::min(drawn.width(), drawn.height()) / 2;
  for (const UnexplainedArea& area : trial.rest.areas) spare = std::min(spare, area.pixels / 2);
  for (const NamedFault& fault : faults) spare = std::min(spare, fault.pixels / 2);
  SceneEdits settings{{"test.shift", 1},
                      {"test.max_pixels", fringe + std::max<std::int64_t>(spare, 0)}};
  if (tolerance > 0) settings.emplace_back("test.tolerance", tolerance);
  Json areas = Json::list();
  for (const Rect& area : view_.ignored) areas.push(toJson(area));
  if (!view_.ignored.empty()) settings.emplace_back("test.ignore", areas);
  return settings;
}

FitResult Fitting::resultOf(const Trial& trial, const Selection& selection,
                            const std::optional<OutlineFit>& outline) const {
  const Remainder& rest = trial.rest;
  const bool isRestExplained =
      rest.isSmall && (selection.ambiguous.empty() || !selection.faults.empty());
  FitResult result{.isExplained = isRestExplained && rest.areas.empty(),
                   .pixels = pixels_,
                   .pixelsBefore = Scorer(observed_, limits_, simd_)
                                       .score(drawScene(stated_, simd_).picture, {trial.tolerance})
                                       .missed,
                   .pixelsAfter = trial.residual.missed,
                   .tolerance = trial.tolerance,
                   .warnings = stated_.warnings,
                   .sheet = sheetOf(observed_, trial.right.picture, trial.residual, rest.areas)};
  for (const auto& [box, pixels] : rest.areas)
    result.areas.push_back({view_.blocks.placeOf(box), pixels});
  if (view_.blocks.size.area() > 1) result.quirks.push_back(nameBlocks(view_.blocks.size));
  SceneEdits limits;
  if (isRestExplained) {
    result.faults = selection.faults;
    for (const QuirkId id : trial.quirks) result.quirks.push_back(nameQuirk(id));
    if (200 * rest.nearMisses > result.pixels)
      result.remarks = {
          fmt::format("{} of those that are left show the texel next to the one expected, as when "
                      "coordinates are summed in single precision.",
                      withCommas(rest.nearMisses))};
    result.unsettled = unsettledIn(observed_, trial.guess, scorer_);
    limits = testSettingsOf(trial, result.faults);
  } else if (trial.isPlain) {
    result.remarks = {
        "The picture is too plain to tell anything: another camera would explain it as well."};
  } else if (rest.scattered > 0) {
    result.remarks = {fmt::format(
        "{} pixels are scattered over the picture in colours that the scene has nowhere near them. "
        "If the screenshot is a JPEG, raise --tolerance.",
        withCommas(rest.scattered))};
  } else if (!rest.isSmall) {
    if (outline)
      result.remarks = remarksOn(trial.residual, observed_, trial.guess, trial.allowed.misses);
    if (!outline && rest.areas.empty())
      result.remarks = {
          "Check that the scene has the screenshot's level and textures, and its pose to within "
          "half a cell and five degrees, and that the screenshot is not scaled."};
    if (trial.allowed.mustBeExact())
      result.unsettled = {
          "Coarse walls fill the nearest match, and in such a view only an exact one counts. "
          "Take a screenshot from further back, with the floor and the ceiling in it."};
  }
  if (!rest.isSmall)
    result.settled =
        outline ? settledBy(trial.residual, observed_, trial.guess, outline->fov) : Settled{};
  if (!rest.areas.empty())
    result.remarks.insert(result.remarks.begin(),
                          adviceOnAreas(result.areas, {request_.crop.width, request_.crop.height}));
  if (rest.isSmall && !selection.ambiguous.empty())
    result.unsettled.insert(result.unsettled.begin(), onAmbiguity(selection.ambiguous));
  result.settings = patchBetween(request_.scene, with(trial.scene, limits));
  return result;
}

FitResult Fitting::run(const Threads& threads) {
  const Skyline skyline(observed_);
  const std::vector<Estimate> cameras = findCameras(observed_, skyline, threads);
  const Search search(observed_, skyline);
  const Selection selection = selectGuess(search.run(cameras, threads), search, scorer_, threads);
  const Trial trial = tryGuess(selection.guess);
  const std::optional<OutlineFit> outline =
      trial.rest.isSmall ? std::nullopt : fitOutline(observed_, skyline, cameras, threads);
  if (!outline || !trial.rest.areas.empty() || agreesWith(*outline, trial.guess, observed_))
    return resultOf(trial, selection, outline);

  // The search went by colours that are wrong, so the outline gives the nearest settings.
  Guess guess = outline->guess;
  chooseTextures(search.samples(), guess);
  Trial nearest = tryGuess(guess);
  // Its faults have not been tested, so it explains nothing.
  nearest.rest = {};
  return resultOf(nearest, {guess}, outline);
}

}  // namespace

FitResult fitScene(const Request& request, ImageCache& cache, const Threads& threads, Simd simd) {
  const View view = viewOf(request);
  if (std::cmp_less(4 * countedIn(view.picture), view.picture.size().area()))
    throw Error("--ignore leaves less than a quarter of the picture; use --crop");
  FitResult whole = Fitting(request, view, cache, simd).run(threads);
  const std::optional<View> small = shrunk(view);
  // Flat colours and large texels can make blocks too.
  if (!small || (whole.isExplained && 2000 * whole.pixelsAfter <= whole.pixels)) return whole;
  FitResult byBlocks = Fitting(request, *small, cache, simd).run(threads);
  return byBlocks.isExplained || !whole.isExplained ? std::move(byBlocks) : std::move(whole);
}

}  // namespace gridcast::internal::fit
