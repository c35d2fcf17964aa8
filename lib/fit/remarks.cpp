#include "fit/remarks.hpp"

#include <fmt/format.h>
#include <set>
#include "fit/charges.hpp"
#include "fit/layouts.hpp"
#include "fit/mimic.hpp"
#include "fit/twins.hpp"

namespace gridcast::internal::fit {
namespace {

/// Blocks that are mostly unexplained, joined where they touch.
std::vector<Rect> patchesOf(const Raster<std::uint8_t>& misses) {
  constexpr int kBlock = 8;
  Raster<int> counts(
      {(misses.width() + kBlock - 1) / kBlock, (misses.height() + kBlock - 1) / kBlock});
  for (int y = 0; y < misses.height(); ++y) {
    for (int x = 0; x < misses.width(); ++x) counts.at(x / kBlock, y / kBlock) += misses.at(x, y);
  }
  std::vector<Rect> patches;
  for (int i = 0; i < std::ssize(counts.values()); ++i) {
    Cell first{INT32_MAX, INT32_MAX};
    Cell last;
    int blocks = 0;
    for (std::vector<Cell> open{{i % counts.width(), i / counts.width()}}; !open.empty();) {
      const Cell block = open.back();
      open.pop_back();
      if (!counts.size().contains(block.x, block.y) ||
          std::exchange(counts.at(block.x, block.y), 0) < kBlock * kBlock / 4)
        continue;
      ++blocks;
      first = {std::min(first.x, block.x), std::min(first.y, block.y)};
      last = {std::max(last.x, block.x), std::max(last.y, block.y)};
      for (int near = 0; near < 9; ++near)
        open.push_back({block.x + near % 3 - 1, block.y + near / 3 - 1});
    }
    if (blocks < 8) continue;
    const Cell corner{std::max(0, first.x * kBlock - 2), std::max(0, first.y * kBlock - 2)};
    patches.push_back({corner.x, corner.y,
                       std::min(misses.width(), (last.x + 1) * kBlock + 2) - corner.x,
                       std::min(misses.height(), (last.y + 1) * kBlock + 2) - corner.y});
  }
  return patches;
}

/// Only if a few small rectangles hold all but `allowed` of the unexplained pixels.
std::optional<std::string> adviceToIgnore(Raster<std::uint8_t> misses, std::int64_t allowed,
                                          Cell origin) {
  const std::vector<Rect> patches = patchesOf(misses);
  std::size_t area = 0;
  std::string options;
  for (const auto& [x, y, width, height] : patches) {
    area += Size{width, height}.area();
    options += fmt::format(" --ignore {},{},{},{}", x + origin.x, y + origin.y, width, height);
    for (int row = y; row < y + height; ++row) std::fill_n(&misses.at(x, row), width, 0);
  }
  if (patches.empty() || patches.size() > 6 || 3 * area > misses.size().area() ||
      std::count(misses.values().begin(), misses.values().end(), 1) > allowed)
    return std::nullopt;
  return fmt::format(
      "Nearly all of it lies in {}. If that is a minimap, a weapon or a sprite, add{}",
      counted(std::ssize(patches), "rectangle"), options);
}

std::optional<std::string> onUnseenFaces(const ByFacet<std::int64_t>& shown, const Guess& guess) {
  constexpr std::int64_t kFewest = 200;
  std::vector<Face> unseen;
  std::vector<Face> ways;
  for (const Face side : kSides) {
    if (shown[facetOf(side)] >= kFewest) continue;
    unseen.push_back(side);
    ways.push_back(opposite(side));
  }
  if (unseen.empty()) return std::nullopt;
  const auto isUnseen = [&](Face side) {
    return std::find(unseen.begin(), unseen.end(), side) != unseen.end();
  };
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

ByFacet<std::int64_t> countFacets(const Evidence& evidence, const Guess& guess,
                                  const Raster<std::uint8_t>* marks) {
  const Mimic mimic(evidence, guess);
  ByFacet<std::int64_t> counts;
  for (int x = 0; mimic.canSee() && x < evidence.size().width; ++x) {
    const Mimic::Slice slice = mimic.slice(x);
    for (int y = 0; y < evidence.size().height; ++y) {
      if (evidence.counts(x, y) && (marks == nullptr || marks->at(x, y) != 0))
        ++counts[mimic.texelAt(slice, y).facet];
    }
  }
  return counts;
}

std::vector<std::string> unsettledIn(const Evidence& evidence, const Guess& guess,
                                     const Jury& jury) {
  std::vector<std::string> doubts;
  const ByFacet<std::int64_t> shown = countFacets(evidence, guess);
  if (const auto doubt = onUnseenFaces(shown, guess)) doubts.push_back(*doubt);

  if (const Faults& faults = guess.faults;
      faults.textureFrom[0] == Face::South || faults.textureFrom[1] == Face::West)
    doubts.emplace_back(
        "No view tells which pair of faces is swapped: with the other meaning of the names, it is "
        "the other pair. Say which you mean with --set face_names=side or view.");

  const Mimic mimic(evidence, guess);
  std::set<std::pair<Face, int>> planes;
  for (int x = 0; x < evidence.size().width; ++x) {
    const Mimic::Sighting seen = mimic.sight(x);
    planes.emplace(seen.face, runsEastWest(seen.face) ? seen.cell.y : seen.cell.x);
  }
  if (planes.size() == 1)
    doubts.emplace_back(
        "Only one flat wall is in view, so a different field of view, wall scale and distance "
        "could look the same. Look into a corner.");
  if (shown[Facet::Floor] + shown[Facet::Ceiling] == 0)
    doubts.emplace_back("No floor or ceiling is in view. Stand further from the wall.");

  const Bitmap drawn = mimic.draw();
  const auto wouldNotShow = [&](auto change) {
    Guess other = guess;
    change(other.faults);
    return jury.lookAlike(drawn, Mimic(evidence, other).draw());
  };
  if (guess.faults.clipping == Clipping::Right &&
      wouldNotShow([](Faults& faults) { faults.clipping = Clipping::Squeezed; }))
    doubts.emplace_back(
        "A texture that is not clipped would look the same here. Stand so near a textured wall "
        "that it is taller than the screen.");
  if (const auto whole = withWholeDistance(evidence, guess);
      whole && guess.faults.wholeDistance == WholeDistance::No &&
      guess.faults.clipping != Clipping::Squeezed &&
      !jury.isClearlyBetter(jury.judge(drawn), jury.judge(*whole)))
    doubts.emplace_back(
        "A distance that is kept in an integer would look the same here. Look along a wall that is "
        "several cells long.");
  const auto toggle = [](std::array<bool, 4>& sides) {
    std::transform(sides.begin(), sides.end(), sides.begin(), std::logical_not());
  };
  if (wouldNotShow([&](Faults& faults) { toggle(faults.mirrors); }) ||
      wouldNotShow([&](Faults& faults) { toggle(faults.flips); }))
    doubts.emplace_back(
        "These textures would look the same if they were mirrored or upside down. Use one with "
        "writing on it.");
  return doubts;
}

std::vector<std::string> remarksOn(const Trial& trial, const Evidence& evidence,
                                   const Skyline& skyline, const Guess& guess, std::int64_t allowed,
                                   Cell origin) {
  std::vector<std::string> remarks;
  if (const double share = shareOnSkyline(evidence, skyline, guess); share >= 0.8) {
    remarks.push_back(fmt::format(
        "The walls end where the level says in {:.0f}% of the columns that show an end.",
        100 * share));
    const ByFacet<std::int64_t> shown = countFacets(evidence, guess);
    const ByFacet<std::int64_t> missed = countFacets(evidence, guess, &trial.misses);
    constexpr Names<6> kNames{"north faces", "east faces", "south faces",
                              "west faces",  "floor",      "ceiling"};
    for (std::size_t i = 0; i < kNames.size(); ++i) {
      if (missed.values[i] > allowed / 4 && 4 * missed.values[i] > 3 * shown.values[i])
        remarks.push_back(
            fmt::format("Most pixels of the {} differ. Check that the scene has the program's "
                        "texture or colour there.",
                        kNames[i]));
    }
  }
  if (remarks.size() > 1) return remarks;
  if (const auto advice = adviceToIgnore(trial.misses, allowed, origin)) return {*advice};
  if (!remarks.empty()) return remarks;
  return {
      "Check that the scene has the screenshot's level and textures, and its pose to within half a "
      "cell and five degrees, and that the screenshot is not scaled."};
}

}  // namespace gridcast::internal::fit
