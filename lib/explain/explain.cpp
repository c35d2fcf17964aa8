#include "explain/explain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "explain/causes.hpp"
#include "explain/wall_findings.hpp"
#include "render/renderer.hpp"

namespace gridcast::internal {
namespace {

/// Counts the changed pixels of each surface.
class Tally {
 public:
  Tally(const Subject& subject, const Surfaces& surfaces, Rect inset)
      : subject_(subject), world_(subject.scene().world), surfaces_(surfaces), inset_(inset) {}

  /// Run by run of pixels that show one surface.
  void addRow(int y, const std::uint8_t* changed, const std::uint8_t* moved) {
    const SurfaceKind* kinds = &surfaces_.kinds.at(0, y);
    const std::int32_t* ids = &surfaces_.ids.at(0, y);
    const Face* faces = &surfaces_.faces.at(0, y);
    const bool crossesMinimap = y >= inset_.y && y < inset_.y + inset_.height;
    for (int start = 0, end = 0; start < surfaces_.ids.width(); start = end) {
      const bool isMinimap = crossesMinimap && start >= inset_.x && start < inset_.x + inset_.width;
      const int limit = crossesMinimap && start < inset_.x ? inset_.x : surfaces_.ids.width();
      end = isMinimap ? inset_.x + inset_.width : start + 1;
      while (!isMinimap && end < limit && ids[end] == ids[start] && kinds[end] == kinds[start] &&
             faces[end] == faces[start])
        ++end;
      const int pixels = std::accumulate(changed + start, changed + end, 0);
      if (pixels == 0) continue;
      Change& change = changeOf(isMinimap ? std::nullopt : std::optional(kinds[start]), ids[start],
                                faces[start]);
      change.pixels += pixels;
      change.moved += std::accumulate(moved + start, moved + end, 0);
    }
  }

  void finish(Diagnosis& diagnosis) {
    std::vector<Change>& changes = diagnosis.explanation.changes;
    for (const auto& entry : changes_) changes.push_back(entry.second);
    std::stable_sort(changes.begin(), changes.end(),
                     [](const Change& a, const Change& b) { return a.pixels > b.pixels; });
    diagnosis.cells = std::move(cells_);
  }

 private:
  Change& changeOf(std::optional<SurfaceKind> kind, int id, Face face) {
    Change change{kind};
    if (kind == SurfaceKind::Sprite) {
      change.sprite = id;
      cells_.insert(world_.cellAt(subject_.shot.placementOf(id, world_.sprites[id]).position));
    } else if (kind && id >= 0) {
      cells_.insert(world_.cellOf(id));
    }
    if (kind == SurfaceKind::Wall || kind == SurfaceKind::Door) {
      change.cell = world_.cellOf(id);
      change.face = face;
    }
    return changes_.try_emplace({kind, change.cell, change.face, change.sprite}, change)
        .first->second;
  }

  const Subject& subject_;
  const World& world_;
  const Surfaces& surfaces_;
  Rect inset_;
  std::map<std::tuple<std::optional<SurfaceKind>, std::optional<Cell>, std::optional<Face>,
                      std::optional<int>>,
           Change>
      changes_;
  std::set<Cell> cells_;
};

ChangeNature countChanges(const PicturePair& pair, const Comparison& comparison,
                          std::optional<Tally>& tally) {
  std::int64_t moved = 0;
  std::vector<std::uint8_t> row(pair.marks.width());
  const Rect bounds = comparison.bounds.value_or(Rect{});
  for (int y = bounds.y; y < bounds.y + bounds.height; ++y) {
    pair.findMoved(y, row);
    moved += std::accumulate(row.begin(), row.end(), 0);
    if (tally) tally->addRow(y, &pair.marks.at(0, y), row.data());
  }
  const std::int64_t changed = comparison.pixels;
  if (moved == 0) return ChangeNature::Color;
  if (moved == changed) return ChangeNature::Edges;
  return 2 * moved >= changed ? ChangeNature::Mixed : ChangeNature::Color;
}

/// Whether the confirmed causes leave room for a texture that runs the wrong way.
bool mayBeMirrored(std::span<const Cause> causes) {
  return std::any_of(causes.begin(), causes.end(), [](const Cause& cause) {
    return cause.kind != CauseKind::Setting || cause.key.starts_with("textures") ||
           cause.key.starts_with("legend");
  });
}

void examinePixels(const Discrepancy& d, Diagnosis& diagnosis) {
  Explanation& explanation = diagnosis.explanation;
  const PicturePair pair(d);
  Surfaces surfaces;
  std::optional<Tally> tally;
  if (d.subject && d.subject->scene().lens.resolution == d.golden.size()) {
    Renderer renderer(d.subject->scene().world, d.subject->scene().lens, d.simd);
    surfaces.kinds = Raster<SurfaceKind>(renderer.size());
    surfaces.ids = Raster<std::int32_t>(renderer.size());
    surfaces.faces = Raster<Face>(renderer.size());
    renderer.render(d.subject->shot, {.labels = planeOf(surfaces.kinds),
                                      .ids = planeOf(surfaces.ids),
                                      .faces = planeOf(surfaces.faces)});
    tally.emplace(*d.subject, surfaces, renderer.inset());
  }
  explanation.nature = countChanges(pair, d.comparison, tally);
  if (tally) tally->finish(diagnosis);

  const auto add = [&](const std::optional<Finding>& finding) {
    if (finding) explanation.findings.push_back(*finding);
    return finding.has_value();
  };
  if (add(findFlippedPicture(pair))) return;
  if (tally && mayBeMirrored(explanation.causes))
    explanation.findings = findMirroredTextures(d, pair, surfaces);
  const bool isOnlyTextures =
      !explanation.findings.empty() ||
      std::all_of(explanation.causes.begin(), explanation.causes.end(),
                  [](const Cause& cause) { return cause.kind == CauseKind::Texture; });
  const bool isRecoloured = explanation.findings.empty() && add(findRecolouring(pair));
  const bool mayHaveMoved = !isOnlyTextures && !isRecoloured;
  constexpr int kLeastMoved = 16;
  if (mayHaveMoved && explanation.nature == ChangeNature::Edges &&
      d.comparison.pixels >= kLeastMoved)
    add(Finding{"only edges moved, by a pixel", "only edges moved, by a pixel"});
  if (!tally) return;
  add(findSparedFaces(explanation.changes, surfaces));
  if (mayHaveMoved) add(findWallHeights(*d.subject, pair, surfaces));
}

}  // namespace

Diagnosis explain(const Discrepancy& discrepancy, const std::optional<std::string>& recipe) {
  Diagnosis diagnosis;
  Explanation& explanation = diagnosis.explanation;
  const auto causes =
      recipe && discrepancy.subject ? findCauses(discrepancy, *recipe) : std::nullopt;
  explanation.hasRecipe = causes.has_value();
  explanation.causes = causes.value_or(std::vector{Cause{CauseKind::Unknown}});
  if (discrepancy.comparison.verdict != Verdict::SizeMismatch) {
    examinePixels(discrepancy, diagnosis);
    return diagnosis;
  }
  const Size before = discrepancy.golden.size();
  const Size now = discrepancy.actual.size();
  const std::string text = fmt::format("the size changed from {} x {} to {} x {}", before.width,
                                       before.height, now.width, now.height);
  explanation.findings.push_back({text, text});
  return diagnosis;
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

}  // namespace gridcast::internal
