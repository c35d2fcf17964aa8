#include "fit/remarks.hpp"

#include <fmt/format.h>
#include <bit>
#include <set>
#include "base/core/text.hpp"
#include "fit/areas.hpp"
#include "fit/fault_list.hpp"
#include "fit/lookalikes.hpp"
#include "fit/mimic.hpp"

namespace gridcast::internal::fit {
namespace {

/// A facet with fewer pixels is hardly in view.
constexpr std::int64_t kFewestInView = 200;

/// "north faces", "floor".
std::string wordsFor(Facet facet) {
  return fmt::format("{}{}", nameOf(facet), isWall(facet) ? " faces" : "");
}

std::string colorsOf(const std::vector<Facet>& facets) {
  std::string text = "the colours of";
  for (std::size_t i = 0; i < facets.size(); ++i)
    text += (i == 0                  ? " the "
             : i + 1 < facets.size() ? ", the "
                                     : " and the ") +
            wordsFor(facets[i]);
  return text;
}

/// The colour that three quarters of a facet have in the screenshot, if there is one.
std::optional<Color> plainColorOf(Facet facet, const Observation& observed, const Guess& guess) {
  const Mimic mimic(observed, guess);
  std::vector<std::uint32_t> colors;
  for (const int x : spreadColumns(observed.size().width, 100)) {
    const Mimic::Slice slice = mimic.slice(x);
    for (int y = 0; y < observed.size().height; ++y) {
      if (observed.counts(x, y) && mimic.texelAt(slice, y).facet == facet)
        colors.push_back(std::bit_cast<std::uint32_t>(observed.screenshot.at(x, y)));
    }
  }
  if (colors.empty()) return std::nullopt;
  std::sort(colors.begin(), colors.end());
  const std::uint32_t middle = colors[colors.size() / 2];
  if (4 * std::ranges::count(colors, middle) < 3 * std::ssize(colors)) return std::nullopt;
  return std::bit_cast<Color>(middle);
}

std::optional<std::string> onUnseenFaces(const ByFacet<std::int64_t>& shown, const Guess& guess) {
  std::vector<Face> unseen;
  std::vector<Face> ways;
  for (const Face side : kSides) {
    if (shown[facetOf(side)] >= kFewestInView) continue;
    unseen.push_back(side);
    ways.push_back(opposite(side));
  }
  if (unseen.empty()) return std::nullopt;
  const auto isUnseen = [&](Face side) { return hasItem(unseen, side); };
  const bool isPairUnseen = std::any_of(ways.begin(), ways.end(), isUnseen);
  return fmt::format(
      "The {} faces are hardly in view, so their textures and gains are not checked.{} Look {} to "
      "see them.",
      listOf(unseen),
      isPairUnseen && guess.conventions.turnsNames
          ? " One swapped pair would look the same as the fitted face_names."
          : "",
      listOf(ways));
}

}  // namespace

ByFacet<std::int64_t> countFacets(const Observation& observed, const Guess& guess,
                                  const Raster<std::uint8_t>* marks) {
  const Mimic mimic(observed, guess);
  ByFacet<std::int64_t> counts;
  for (int x = 0; mimic.canSee() && x < observed.size().width; ++x) {
    const Mimic::Slice slice = mimic.slice(x);
    for (int y = 0; y < observed.size().height; ++y) {
      if (observed.counts(x, y) && (marks == nullptr || marks->at(x, y) != 0))
        ++counts[mimic.texelAt(slice, y).facet];
    }
  }
  return counts;
}

std::vector<std::string> unsettledIn(const Observation& observed, const Guess& guess,
                                     const Scorer& scorer) {
  std::vector<std::string> notes;
  const ByFacet<std::int64_t> shown = countFacets(observed, guess);
  if (const auto note = onUnseenFaces(shown, guess)) notes.push_back(*note);

  if (const Faults& faults = guess.faults;
      faults.textureFrom[0] == Face::South || faults.textureFrom[1] == Face::West)
    notes.emplace_back(
        "No view tells which pair of faces is swapped: with the other meaning of the names, it is "
        "the other pair. Say which you mean with --set face_names=side or view.");

  const Mimic mimic(observed, guess);
  std::set<std::pair<Face, int>> planes;
  for (int x = 0; x < observed.size().width; ++x) {
    const Mimic::WallHit seen = mimic.cast(x);
    planes.emplace(seen.face, runsEastWest(seen.face) ? seen.cell.y : seen.cell.x);
  }
  if (planes.size() == 1)
    notes.emplace_back(
        "Only one flat wall is in view, so a different field of view, wall scale and distance "
        "could look the same. Look into a corner.");
  if (shown[Facet::Floor] + shown[Facet::Ceiling] == 0)
    notes.emplace_back("No floor or ceiling is in view. Stand further from the wall.");

  const Bitmap drawn = mimic.draw();
  const auto wouldNotShow = [&](auto change) {
    Guess other = guess;
    change(other.faults);
    return scorer.lookAlike(drawn, Mimic(observed, other).draw());
  };
  if (guess.faults.clipping == Clipping::Right &&
      wouldNotShow([](Faults& faults) { faults.clipping = Clipping::Squeezed; }))
    notes.emplace_back(
        "A texture that is not clipped would look the same here. Stand so near a textured wall "
        "that it is taller than the screen.");
  if (const auto whole = withWholeDistance(observed, guess);
      whole && guess.faults.wholeDistance == WholeDistance::No &&
      guess.faults.clipping != Clipping::Squeezed &&
      !scorer.isClearlyBetter(scorer.score(drawn), scorer.score(*whole)))
    notes.emplace_back(
        "A distance that is kept in an integer would look the same here. Look along a wall that is "
        "several cells long.");
  const auto toggle = [](std::array<bool, 4>& sides) {
    for (bool& side : sides) side = !side;
  };
  if (wouldNotShow([&](Faults& faults) { toggle(faults.mirrors); }) ||
      wouldNotShow([&](Faults& faults) { toggle(faults.flips); }))
    notes.emplace_back(
        "These textures would look the same if they were mirrored or upside down. Use one with "
        "writing on it.");
  return notes;
}

Settled settledBy(const Residual& residual, const Observation& observed, const Guess& guess,
                  std::optional<FovRange> fov) {
  Settled settled{true, fov};
  const ByFacet<std::int64_t> shown = countFacets(observed, guess);
  const ByFacet<std::int64_t> missed = countFacets(observed, guess, &residual.misses);
  for (const Facet facet : kShadedFacets) {
    if (shown[facet] < kFewestInView) continue;
    if (50 * missed[facet] <= shown[facet]) settled.matching.push_back(facet);
    if (10 * missed[facet] > shown[facet]) settled.differing.push_back(facet);
  }
  return settled;
}

std::string describe(const Settled& settled) {
  if (!settled.outline) return "Not settled: the outline of the walls, and so their colours too.\n";
  std::string text = "Settled: the outline of the walls fits the level";
  if (settled.fov)
    text += fmt::format(", from its pose, at a field of view between {} and {} degrees",
                        settled.fov->least, settled.fov->most);
  text += ".\n";
  if (!settled.matching.empty()) text += fmt::format("Settled: {}.\n", colorsOf(settled.matching));
  if (!settled.fov) text += "Not settled: the field of view.\n";
  if (!settled.differing.empty())
    text += fmt::format("Not settled: {}.\n", colorsOf(settled.differing));
  return text;
}

std::vector<std::string> remarksOn(const Residual& residual, const Observation& observed,
                                   const Guess& guess, std::int64_t allowed) {
  std::vector<std::string> remarks;
  const ByFacet<std::int64_t> shown = countFacets(observed, guess);
  const ByFacet<std::int64_t> missed = countFacets(observed, guess, &residual.misses);
  for (const Facet facet : kShadedFacets) {
    if (missed[facet] <= allowed / 4 || 4 * missed[facet] <= 3 * shown[facet]) continue;
    const std::optional<Color> plain = plainColorOf(facet, observed, guess);
    remarks.push_back(
        fmt::format("Most pixels of the {} differ{}. Check that the scene has the program's "
                    "texture or colour there.",
                    wordsFor(facet),
                    plain ? fmt::format(", and are {} in the screenshot", toHex(*plain)) : ""));
  }
  return remarks;
}

std::string adviceOnAreas(const std::vector<UnexplainedArea>& areas, Size view) {
  if (!canBeIgnored(areas, view))
    return "That spans too much of the picture to ignore. If it is the frame of a window, leave it "
           "out with --crop.";
  std::string advice = fmt::format("If {} a minimap, a weapon or a sprite, and not a bug, add",
                                   areas.size() == 1 ? "that is" : "each is");
  for (const auto& [box, pixels] : areas)
    advice += fmt::format(" --ignore {},{},{},{}", box.x, box.y, box.width, box.height);
  return advice;
}

}  // namespace gridcast::internal::fit
