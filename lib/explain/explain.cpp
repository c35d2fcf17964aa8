#include "explain/explain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "compare/pixel_match.hpp"
#include "explain/clues.hpp"
#include "render/overhead.hpp"
#include "render/renderer.hpp"

namespace gridcast::internal {
namespace {

Change surfaceAt(const World& world, const Surfaces& surfaces, Rect inset, int x, int y) {
  if (Size{inset.width, inset.height}.contains(x - inset.x, y - inset.y)) return {};
  Change change{surfaces.kinds.at(x, y)};
  if (change.kind == SurfaceKind::Sprite) change.sprite = surfaces.ids.at(x, y);
  if (change.kind == SurfaceKind::Wall || change.kind == SurfaceKind::Door) {
    change.cell = world.cellOf(surfaces.ids.at(x, y));
    change.face = surfaces.faces.at(x, y);
  }
  return change;
}

void tally(const Discrepancy& discrepancy, const Surfaces& surfaces, Rect inset,
           Explanation& explanation) {
  const World& world = discrepancy.scene.world;
  const PixelMatch nearby(discrepancy.golden, discrepancy.actual, {.shift = 1});
  const auto keyOf = [](const Change& c) { return std::tuple(c.kind, c.cell, c.face, c.sprite); };
  std::map<decltype(keyOf({})), Change> bySurface;
  Change* current = nullptr;
  int previousCell = -1;
  for (int y = 0; y < surfaces.ids.height(); ++y) {
    for (int x = 0; x < surfaces.ids.width(); ++x) {
      if (discrepancy.comparison.marks.at(x, y) == 0) continue;
      const Change surface = surfaceAt(world, surfaces, inset, x, y);
      if (current == nullptr || keyOf(*current) != keyOf(surface)) {
        current = &bySurface.try_emplace(keyOf(surface), surface).first->second;
      }
      ++current->pixels;
      if (nearby.matches(x, y)) ++current->moved;
      const int id = surfaces.ids.at(x, y);
      if (surface.kind && !surface.sprite && id >= 0 && std::exchange(previousCell, id) != id) {
        explanation.cells.insert(world.cellOf(id));
      }
    }
  }
  for (const auto& entry : bySurface) {
    const Change& change = explanation.changes.emplace_back(entry.second);
    if (!change.sprite) continue;
    const Placement place =
        discrepancy.shot.placementOf(*change.sprite, world.sprites[*change.sprite]);
    explanation.cells.insert(world.cellAt(place.position));
  }
  std::stable_sort(explanation.changes.begin(), explanation.changes.end(),
                   [](const Change& a, const Change& b) { return a.pixels > b.pixels; });
}

}  // namespace

Explanation explain(const Discrepancy& discrepancy) {
  Renderer renderer(discrepancy.scene.world, discrepancy.scene.lens, discrepancy.simd);
  Surfaces surfaces(renderer.size());
  renderer.render(discrepancy.shot, surfaces.planes());

  Explanation explanation;
  tally(discrepancy, surfaces, renderer.inset(), explanation);
  std::int64_t moved = 0;
  for (const Change& change : explanation.changes) moved += change.moved;
  const std::int64_t percent = 100 * moved / discrepancy.comparison.pixels;
  explanation.nature = percent == 100  ? ChangeNature::Edges
                       : percent >= 50 ? ChangeNature::Mixed
                                       : ChangeNature::Color;

  std::vector<std::string>& findings = explanation.findings;
  if (explanation.nature == ChangeNature::Edges) {
    findings.emplace_back("only edges moved, by a pixel");
  } else if (explanation.nature == ChangeNature::Mixed) {
    findings.push_back(fmt::format(
        "mostly edges moved by a pixel ({}% of the changed pixels); the rest changed colour",
        percent));
  } else {
    findings.push_back(fmt::format("surfaces changed colour{}", brightnessClue(discrepancy)));
  }
  const std::vector<std::string> mirrored = mirrorClues(discrepancy, surfaces);
  findings.insert(findings.end(), mirrored.begin(), mirrored.end());
  if (const auto clue = faceClue(explanation.changes, surfaces)) findings.push_back(*clue);
  if (const auto clue = heightClue(discrepancy, surfaces); clue && mirrored.empty())
    findings.push_back(*clue);
  return explanation;
}

std::vector<std::string> traitsOf(const Scene& scene, const Shot& shot) {
  const Lens& lens = scene.lens;
  std::vector<std::string> traits{fmt::format("fisheye {}", nameOf(lens.fisheye)),
                                  fmt::format("projection {}", nameOf(lens.projection)),
                                  fmt::format("filter {}", nameOf(scene.world.filter))};
  if (lens.rays) traits.push_back(fmt::format("{} strips", nameOf(lens.strips)));
  if (lens.supersample > 1) traits.emplace_back("supersampling");
  if (scene.world.fog) traits.emplace_back("fog");
  if (shot.pose.pitch != 0) traits.emplace_back("pitch");
  return traits;
}

Image markedMap(const Scene& scene, const Shot& shot, const std::set<Cell>& cells) {
  constexpr int kMargin = 6;
  constexpr Size kSize{512, 512};
  const World& world = scene.world;
  Cell first = world.cellAt(shot.pose.position);
  Cell last = first;
  for (const Cell cell : cells) {
    first = {std::min(first.x, cell.x), std::min(first.y, cell.y)};
    last = {std::max(last.x, cell.x), std::max(last.y, cell.y)};
  }
  first = {std::max(first.x - kMargin, 0), std::max(first.y - kMargin, 0)};
  last = {std::min(last.x + kMargin + 1, world.map.width()),
          std::min(last.y + kMargin + 1, world.map.height())};
  Overhead map(world, shot, {first.x, first.y, last.x - first.x, last.y - first.y}, kSize);
  map.drawFan(scene.lens);
  map.drawSprites();
  for (const Cell cell : cells) map.outline(cell, {255, 0, 255});
  return toImage(map.picture());
}

}  // namespace gridcast::internal
