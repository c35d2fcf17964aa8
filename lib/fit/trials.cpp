#include "fit/trials.hpp"

#include <utility>
#include "base/json/values.hpp"
#include "fit/areas.hpp"
#include "fit/estimate.hpp"
#include "fit/quirks.hpp"
#include "fit/remarks.hpp"
#include "fit/settings.hpp"
#include "fit/sprite_widths.hpp"

namespace gridcast::internal::fit {
namespace {

constexpr const char* kOrigin = "the fitted scene";

Document with(Document document, const SceneEdits& settings) {
  for (const auto& [key, value] : settings) document.set(key, value.text(), kOrigin);
  return document;
}

Document sizedSceneOf(const Request& request, const View& view) {
  Document given = request.scene;
  request.overrides.applyTo(given);
  return with(given, {{"resolution", toJson(view.picture.size())}});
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

}  // namespace

Trials::Trials(const Request& request, const View& view, ImageCache& cache, Simd simd)
    : request_(request),
      view_(view),
      cache_(cache),
      simd_(simd),
      sized_(sizedSceneOf(request, view)),
      stated_(read(sized_)),
      bare_(read(with(sized_, {{"side_shade", 1},
                               {"face_gain", {}},
                               {"floor_flip", {}},
                               {"fog", {}},
                               {"filter", {}}}))),
      observed_(observationOf(view, sized_.root(), stated_, bare_)),
      pixels_(view.pixels()),
      limits_{.tolerance = request.mostTolerance, .ignore = view.ignored, .shift = 1},
      scorer_(observed_, limits_, simd) {}

Scene Trials::read(const Document& document) const {
  return readScene(document, request_.overrides, cache_);
}

std::int64_t Trials::missedBefore(int tolerance) const {
  return Scorer(observed_, limits_, simd_)
      .score(drawScene(stated_, simd_).picture, {tolerance})
      .missed;
}

Trial Trials::tryScene(const Guess& guess, Document scene) const {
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
  // These two show all over a picture, so a few pixels or one line that they would explain are
  // chance.
  offer(QuirkId::RoundedColumns,
        withColumnsRounded(left, trial.right, observed_, guess,
                           std::max(1, view_.blocks.size.width / view_.blocks.size.height),
                           scorer_.tolerance()),
        left.missed / 10);
  offer(QuirkId::BlendedEdges, withEdgesBlended(left, observed_, scorer_.tolerance()),
        std::max<std::int64_t>(left.missed / 2, std::max(drawn.width(), drawn.height()) + 1));
  if (trial.quirks.size() > known) {
    drawn = std::move(left.drawn);
    judge();
  }
  return trial;
}

Trial Trials::tryGuess(const Guess& guess) const {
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

Document Trials::withLimits(const Trial& trial, const std::vector<NamedFault>& faults) const {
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
  return with(trial.scene, settings);
}

}  // namespace gridcast::internal::fit
