#include "fit/fit.hpp"

#include <fmt/format.h>
#include <utility>
#include "base/json/values.hpp"
#include "engine/render/renderer.hpp"
#include "fit/areas.hpp"
#include "fit/remarks.hpp"
#include "fit/selection.hpp"
#include "fit/settings.hpp"
#include "imaging/draw/lettering.hpp"
#include "imaging/draw/shapes.hpp"
#include "imaging/draw/tone.hpp"

namespace gridcast::internal::fit {
namespace {

constexpr const char* kOrigin = "the fitted scene";

Document with(Document document, const SceneEdits& settings) {
  for (const auto& [key, value] : settings) document.set(key, value.text(), kOrigin);
  return document;
}

/// The ignored rectangles, within the crop and counted from its corner.
std::vector<Rect> ignoredIn(const Request& request) {
  const Rect& crop = request.crop;
  std::vector<Rect> areas;
  for (const Rect& area : request.ignored) {
    const auto overlap = [](std::int64_t start, int length, int most) {
      return Rows{static_cast<int>(std::clamp<std::int64_t>(start, 0, most)),
                  static_cast<int>(std::clamp<std::int64_t>(start + length, 0, most))};
    };
    const Rows across = overlap(area.x - crop.x, area.width, crop.width);
    const Rows down = overlap(area.y - crop.y, area.height, crop.height);
    if (!across.empty() && !down.empty())
      areas.push_back({across.top, down.top, across.count(), down.count()});
  }
  return areas;
}

Observation observationOf(const Request& request, const Node& root, const Scene& stated,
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
  observed.screenshot = cropped(request.screenshot, request.crop);
  makeOpaque(observed.screenshot);
  for (const auto& [left, top, width, height] : ignoredIn(request)) {
    for (int y = top; y < top + height; ++y) {
      for (int x = left; x < left + width; ++x) observed.screenshot.at(x, y).a = 0;
    }
  }
  return observed;
}

struct LabelledPicture {
  Bitmap picture;
  Raster<SurfaceKind> labels;
};

LabelledPicture renderLabelled(const Scene& scene, Simd simd) {
  Image image(scene.lens.resolution, PixelFormat::Rgb8);
  Raster<SurfaceKind> labels(scene.lens.resolution);
  Renderer(scene.world, scene.lens, simd)
      .render(scene.shot(), {.color = planeOf(image), .labels = planeOf(labels)});
  return {toBitmap(image), std::move(labels)};
}

/// The real rendering, but for the pixels that the faults change.
Bitmap withFaults(LabelledPicture right, const Observation& observed, const Guess& guess) {
  if (guess.faults.count() == 0) return std::move(right.picture);
  const Guess faultless{guess.conventions};
  const Mimic mimic(observed, faultless);
  const Bitmap before = mimic.canSee() ? mimic.draw() : Bitmap(observed.size(), kTransparent);
  const Bitmap after = Mimic(observed, guess).draw();
  return generateBitmap(observed.size(), [&](int x, int y) {
    const bool stays = after.at(x, y) == before.at(x, y) || after.at(x, y).a == 0 ||
                       right.labels.at(x, y) == SurfaceKind::Sprite;
    return stays ? right.picture.at(x, y) : after.at(x, y);
  });
}

/// How many pixels may differ in a picture that counts as explained.
struct Allowance {
  std::int64_t misses;
  std::int64_t nearMisses;  ///< On top of those.
  bool isCloseUp;           ///< One wall fills the view.
};

Allowance allowanceFor(const ByFacet<std::int64_t>& shown, std::int64_t pixels,
                       bool hasFineDetail) {
  std::int64_t onWalls = 0;
  for (const Face side : kSides) onWalls += shown[facetOf(side)];
  const bool isCloseUp = 20 * onWalls > 19 * pixels;
  // With no outline of a wall in view, many wrong guesses nearly match a few large texels.
  if (isCloseUp && !hasFineDetail) return {pixels / 1000, 0, true};
  // Walls may be a small part of the picture.
  const std::int64_t misses = std::min(pixels / 50, onWalls / 10);
  // Near misses need fine detail, since a large texel is many pixels from the next.
  return {misses, hasFineDetail ? 2 * misses : 0, isCloseUp};
}

/// What a fitted picture leaves unexplained.
struct Remainder {
  std::vector<UnexplainedArea> areas;
  std::int64_t nearMisses = 0;
  std::int64_t scattered = 0;  ///< Outliers in no area, if there are too many for chance.
  bool isSmall = false;        ///< All of it is within the allowance.
};

Remainder remainderOf(const Residual& residual, const Allowance& allowed,
                      const Observation& observed, const Guess& guess, const Scorer& scorer) {
  const Size size = observed.size();
  if (std::cmp_greater(2 * residual.missed, size.area())) return {};
  const Raster<std::uint8_t> nearMisses = scorer.findNearMisses(residual, guess);
  const auto isSmallWithout = [&](const std::vector<UnexplainedArea>& areas) {
    return countOutside(residual.misses, areas) -
               std::min(countOutside(nearMisses, areas), allowed.nearMisses) <=
           allowed.misses;
  };
  Raster<std::uint8_t> outliers =
      findOutliers(observed, guess, scorer, residual.drawn,
                   allowed.nearMisses > 0 ? nearMisses : Raster<std::uint8_t>(size));
  // In a close-up, coordinates that round to the next texel do so over a whole patch.
  if (!allowed.isCloseUp || allowed.nearMisses == 0) addDensePatches(residual.misses, outliers);
  Remainder remainder{.areas = findAreas(outliers, residual.misses),
                      .nearMisses = countOutside(nearMisses, {}),
                      .isSmall = isSmallWithout({})};
  if (const std::int64_t scattered = countOutside(outliers, remainder.areas);
      remainder.isSmall && std::cmp_greater(scattered, 20 + size.area() / 2000)) {
    remainder.scattered = scattered;
    remainder.isSmall = false;
  }
  // A wrong level or camera leaves areas all over the picture, and naming them would mislead.
  constexpr std::size_t kMostAreas = 12;
  if (!isSmallWithout({}) &&
      !(isSmallWithout(remainder.areas) && canBeIgnored(remainder.areas, size) &&
        remainder.areas.size() <= kMostAreas))
    remainder.areas.clear();
  return remainder;
}

void drawBox(Bitmap& picture, Rect box) {
  const Vec2 first{box.x + 0.5, box.y + 0.5};
  const Vec2 last{box.x + box.width - 0.5, box.y + box.height - 0.5};
  for (const Vec2 corner : {Vec2{first.x, last.y}, Vec2{last.x, first.y}}) {
    for (const Vec2 end : {first, last}) drawLine(picture, corner, end, 1, kBlack);
  }
}

Bitmap sheetOf(const Observation& observed, const Bitmap& fitted, const Residual& residual,
               const std::vector<UnexplainedArea>& areas) {
  constexpr int kGap = 4;
  const auto [width, height] = observed.size();
  const int caption = std::max(22, width / 18);
  Bitmap rest = generateBitmap(observed.size(), [&](int x, int y) {
    const Color seen = observed.screenshot.at(x, y);
    const auto grey = static_cast<std::uint8_t>(190 + (seen.r + seen.g + seen.b) / 12);
    return seen.a == 0 ? Color{150, 180, 255} : Color{grey, grey, grey};
  });
  for (const UnexplainedArea& area : areas) drawBox(rest, area.box);
  for (std::size_t i = 0; i < rest.values().size(); ++i) {
    if (residual.misses.values()[i] != 0) rest.values()[i] = {255, 0, 0};
  }
  Bitmap sheet({3 * width + 2 * kGap, caption + height}, {24, 26, 32});
  int left = 0;
  for (const auto& [title, picture] : {std::pair{"screenshot", &observed.screenshot},
                                       {"fitted scene", &fitted},
                                       {"unexplained", &std::as_const(rest)}}) {
    paste(sheet, *picture, left, caption);
    drawLabel(sheet, {left, 0, width, caption}, title);
    left += width + kGap;
  }
  return sheet;
}

/// Limits under which the program passes once its faults and unexplained areas are gone. One wrong
/// line is still too much, and so is half of the smallest fault or area.
SceneEdits testSettingsOf(const FitResult& result, Size size, const std::vector<Rect>& ignored) {
  SceneEdits settings{{"test.shift", 1}};
  if (result.tolerance > 0) settings.emplace_back("test.tolerance", result.tolerance);
  std::int64_t fringe = result.pixelsAfter;
  for (const UnexplainedArea& area : result.areas) fringe -= area.pixels;
  std::int64_t spare = fringe / 2 + std::min(size.width, size.height) / 2;
  for (const UnexplainedArea& area : result.areas) spare = std::min(spare, area.pixels / 2);
  for (const NamedFault& fault : result.faults) spare = std::min(spare, fault.pixels / 2);
  settings.emplace_back("test.max_pixels", fringe + std::max<std::int64_t>(spare, 0));
  Json areas = Json::list();
  for (const Rect& area : ignored) areas.push(toJson(area));
  if (!ignored.empty()) settings.emplace_back("test.ignore", areas);
  return settings;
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

}  // namespace

FitResult fitScene(const Request& request, ImageCache& cache, const Threads& threads, Simd simd) {
  Document given = request.scene;
  request.overrides.applyTo(given);
  const Size size{request.crop.width, request.crop.height};
  const Document sized = with(given, {{"resolution", toJson(size)}});
  const auto read = [&](const Document& document) {
    return readScene(document, request.overrides, cache);
  };
  const Scene stated = read(sized);
  const Scene bare = read(with(
      sized,
      {{"side_shade", 1}, {"face_gain", {}}, {"floor_flip", {}}, {"fog", {}}, {"filter", {}}}));
  const Observation observed = observationOf(request, sized.root(), stated, bare);
  const std::vector<Color>& seen = observed.screenshot.values();
  FitResult result{
      .pixels = std::count_if(seen.begin(), seen.end(), [](Color color) { return color.a != 0; }),
      .warnings = stated.warnings};
  if (4 * static_cast<std::size_t>(result.pixels) < size.area())
    throw Error("--ignore leaves less than a quarter of the picture; use --crop");

  const Skyline skyline(observed);
  const Search search(observed, skyline);
  const CompareLimits limits{
      .tolerance = request.mostTolerance, .ignore = ignoredIn(request), .shift = 1};
  Scorer scorer(observed, limits, simd);
  const Selection selection = selectGuess(search.run(threads), search, scorer, threads);
  const ByFacet<std::int64_t> shown = countFacets(observed, selection.guess);
  Document fitted = with(sized, settingsOf(selection.guess, shown, observed, sized.root()));
  const LabelledPicture right = renderLabelled(read(fitted), simd);
  const Bitmap drawn = withFaults(right, observed, selection.guess);

  result.tolerance = leastTolerance(scorer, drawn, request.mostTolerance, result.pixels);
  const Residual residual = scorer.score(drawn, {result.tolerance});
  const Allowance allowed = allowanceFor(shown, result.pixels, scorer.hasFineDetail(drawn));
  const bool isPlain = scorer.isTooPlain(selection.guess);
  const Remainder rest =
      isPlain ? Remainder{} : remainderOf(residual, allowed, observed, selection.guess, scorer);
  const bool isRestExplained =
      rest.isSmall && (selection.ambiguous.empty() || !selection.faults.empty());
  result.isExplained = isRestExplained && rest.areas.empty();
  for (UnexplainedArea area : rest.areas) {
    area.box.x += request.crop.x;
    area.box.y += request.crop.y;
    result.areas.push_back(area);
  }
  result.pixelsBefore = Scorer(observed, limits, simd)
                            .score(renderLabelled(stated, simd).picture, {result.tolerance})
                            .missed;
  result.pixelsAfter = residual.missed;
  if (isRestExplained) {
    result.faults = selection.faults;
    if (200 * rest.nearMisses > result.pixels)
      result.remarks = {
          fmt::format("{} of those that are left show the texel next to the one expected, as when "
                      "coordinates are summed in single precision.",
                      withCommas(rest.nearMisses))};
    result.unsettled = unsettledIn(observed, selection.guess, scorer);
    fitted = with(fitted, testSettingsOf(result, size, ignoredIn(request)));
  } else if (isPlain) {
    result.remarks = {
        "The picture is too plain to tell anything: another camera would explain it as well."};
  } else if (rest.scattered > 0) {
    result.remarks = {fmt::format(
        "{} pixels are scattered over the picture in colours that the scene has nowhere near them. "
        "If the screenshot is a JPEG, raise --tolerance.",
        withCommas(rest.scattered))};
  } else if (!rest.isSmall) {
    result.remarks = remarksOn(residual, observed, skyline, selection.guess, allowed.misses);
    if (result.remarks.empty() && rest.areas.empty())
      result.remarks = {
          "Check that the scene has the screenshot's level and textures, and its pose to within "
          "half a cell and five degrees, and that the screenshot is not scaled."};
    if (allowed.isCloseUp && allowed.nearMisses == 0)
      result.unsettled = {
          "Coarse walls fill the nearest match, and in such a view only an exact one counts. "
          "Take a screenshot from further back, with the floor and the ceiling in it."};
  }
  if (!rest.areas.empty())
    result.remarks.insert(result.remarks.begin(), adviceOnAreas(result.areas, size));
  if (rest.isSmall && !selection.ambiguous.empty())
    result.unsettled.insert(result.unsettled.begin(), onAmbiguity(selection.ambiguous));
  result.settings = patchBetween(request.scene, fitted);
  result.sheet = sheetOf(observed, right.picture, residual, rest.areas);
  return result;
}

}  // namespace gridcast::internal::fit
