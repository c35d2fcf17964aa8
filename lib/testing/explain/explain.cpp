#include "testing/explain/explain.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "imaging/compare/neighbours.hpp"
#include "imaging/compare/row_delta.hpp"
#include "testing/explain/causes.hpp"
#include "testing/explain/recolouring.hpp"
#include "testing/explain/tally.hpp"
#include "testing/explain/wall_findings.hpp"
#include "testing/explain/whole_picture.hpp"

namespace gridcast::internal {
namespace {

ChangeNature countChanges(const Discrepancy& d, std::optional<Tally>& tally) {
  const Comparison& comparison = d.comparison;
  Neighbours neighbours(d.golden, d.actual, comparison.marks, d.simd);
  std::int64_t moved = 0;
  const Rect bounds = comparison.bounds.value_or(Rect{});
  for (int y = bounds.y; y < bounds.y + bounds.height; ++y) {
    const std::uint8_t* row = neighbours.findMoved(y);
    moved += countMarks({row + bounds.x, row + bounds.x + bounds.width});
    if (tally) tally->addRow(y, &comparison.marks.at(0, y), row);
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

/// Causes that bring our own golden back tell more than any finding on the whole picture. With a
/// program's golden they show only where it may change, and the frame could still be blank.
std::optional<Finding> findBeyondCauses(const Discrepancy& d, std::span<const Cause> causes) {
  const bool isExplained = causes.back().isOfScene();
  if (isExplained && d.subject->goldenIsOurs) return std::nullopt;
  std::optional<Finding> finding = findWholePictureChange(d);
  if (isExplained && finding && finding->kind == FindingKind::Noise) return std::nullopt;
  return finding;
}

void examinePixels(const Discrepancy& d, Diagnosis& diagnosis) {
  Explanation& explanation = diagnosis.explanation;
  std::optional<SurfaceRuns> surfaces;
  std::optional<Tally> tally;
  if (d.subject && d.subject->scene().lens.resolution == d.golden.size()) {
    std::optional<Renderer> own;
    if (d.subject->renderer == nullptr)
      own.emplace(d.subject->scene().world, d.subject->scene().lens, d.simd).aim(d.subject->shot);
    const Renderer& renderer = own ? *own : *d.subject->renderer;
    tally.emplace(*d.subject, surfaces.emplace(renderer), renderer.inset());
  }
  explanation.nature = countChanges(d, tally);
  if (tally) tally->finish(diagnosis);

  const auto add = [&](const std::optional<Finding>& finding) {
    if (finding) explanation.findings.push_back(*finding);
    return finding.has_value();
  };
  if (add(findBeyondCauses(d, explanation.causes))) return;
  if (tally && mayBeMirrored(explanation.causes))
    explanation.findings = findMirroredTextures(d, *surfaces);
  const bool isOnlyTextures =
      !explanation.findings.empty() ||
      std::all_of(explanation.causes.begin(), explanation.causes.end(),
                  [](const Cause& cause) { return cause.kind == CauseKind::Texture; });
  const bool isRecoloured = explanation.findings.empty() && add(findRecolouring(d));
  const bool mayHaveMoved = !isOnlyTextures && !isRecoloured;
  constexpr int kLeastMoved = 16;
  if (mayHaveMoved && explanation.nature == ChangeNature::Edges &&
      d.comparison.pixels >= kLeastMoved)
    add(Finding{FindingKind::Edges, "only edges moved, by a pixel",
                "only edges moved, by a pixel"});
  if (!tally || !d.subject->hasOurPicture()) return;
  add(findSparedFaces(explanation.changes, *surfaces));
  if (mayHaveMoved) add(findWallHeights(d, *surfaces));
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
  explanation.findings.push_back({FindingKind::Size, text, text});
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
