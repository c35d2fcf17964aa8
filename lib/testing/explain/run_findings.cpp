#include "testing/explain/run_findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

namespace gridcast::internal {
namespace {

/// A region is small if the picture has room for so many.
constexpr std::int64_t kRegionsInPicture = 16;

/// The cases whose changes have the same bounds.
struct Patch {
  Rect bounds;
  std::vector<Explanation*> cases;
};

std::int64_t pixelsIn(Rect area) { return std::int64_t{area.width} * area.height; }
bool isSmall(Rect area, Size picture) {
  return pixelsIn(area) <= pixelsIn({0, 0, picture.width, picture.height}) / kRegionsInPicture;
}

/// Whether a case has nothing to say that tells more than a region would.
bool mayBeRegion(const Explanation& explanation) {
  const auto isVague = [](const Finding& finding) {
    return finding.kind == FindingKind::Recoloured || finding.kind == FindingKind::Edges ||
           finding.kind == FindingKind::Faces;
  };
  return std::none_of(explanation.causes.begin(), explanation.causes.end(),
                      [](const Cause& cause) { return cause.isOfScene(); }) &&
         std::all_of(explanation.findings.begin(), explanation.findings.end(), isVague);
}

/// As two changes to one line of text are: they have the same rows and share columns, but one may
/// be some letters longer.
bool areAlike(Rect a, Rect b) {
  constexpr int kLongestWord = 6;  // In heights.
  const Rect shared = intersect(a, b);
  const Rect both = enclosing(a, b);
  return 2 * shared.height >= both.height && 2 * shared.width >= std::min(a.width, b.width) &&
         both.width - shared.width <= kLongestWord * shared.height;
}

/// The patches like `seed`, and any others that lie within those. None if it is like no other
/// case's, since a larger change that happens to cover some small ones must not join them.
std::vector<Patch*> patchesAround(const Patch& seed, std::span<Patch> patches) {
  Rect area = seed.bounds;
  std::size_t alike = 0;
  for (const Patch& patch : patches) {
    if (patch.cases.empty() || !areAlike(seed.bounds, patch.bounds)) continue;
    area = enclosing(area, patch.bounds);
    alike += patch.cases.size();
  }
  std::vector<Patch*> members;
  if (alike < 2) return members;
  for (Patch& patch : patches) {
    if (!patch.cases.empty() && enclosing(area, patch.bounds) == area) members.push_back(&patch);
  }
  return members;
}

/// The exact bounds depend on which cases ran, so the topic has only the ninth of the picture.
Finding describeRegion(Rect area, Size picture, std::int64_t cases) {
  constexpr Names<9> kPlaces{"top left", "top",         "top right", "left",        "centre",
                             "right",    "bottom left", "bottom",    "bottom right"};
  const auto third = [](int start, int length, int whole) {
    return std::clamp(3 * (2 * start + length) / (2 * whole), 0, 2);
  };
  const std::string_view place = kPlaces[3 * third(area.y, area.height, picture.height) +
                                         third(area.x, area.width, picture.width)];
  return {FindingKind::Region,
          fmt::format("only a small region changed, the same in {} pictures: {} x {} at ({}, {})",
                      withCommas(cases), area.width, area.height, area.x, area.y),
          fmt::format("the same small region changed, at the {}", place)};
}

/// Among the pictures of one size. A patch loses its cases when they join a region.
void findRegions(std::vector<Patch> patches, Size picture) {
  constexpr std::int64_t kLeastCases = 3;
  constexpr std::int64_t kTimesChance = 8;
  constexpr std::size_t kMostSeeds = 256;  // This keeps the time linear in the cases.
  std::stable_sort(patches.begin(), patches.end(), [](const Patch& a, const Patch& b) {
    return std::pair(a.cases.size(), pixelsIn(a.bounds)) >
           std::pair(b.cases.size(), pixelsIn(b.bounds));
  });
  std::int64_t total = 0;
  for (const Patch& patch : patches) total += std::ssize(patch.cases);
  for (const Patch& seed : std::span(patches).first(std::min(patches.size(), kMostSeeds))) {
    if (seed.cases.empty()) continue;
    const std::vector<Patch*> members = patchesAround(seed, patches);
    Rect area = seed.bounds;
    std::int64_t count = 0;
    for (const Patch* member : members) {
      area = enclosing(area, member->bounds);
      count += std::ssize(member->cases);
    }
    // Of many small changes that are scattered, some meet by chance.
    const bool isChance = count * pixelsIn({0, 0, picture.width, picture.height}) <
                          kTimesChance * total * pixelsIn(area);
    if (count < kLeastCases || !isSmall(area, picture) || isChance) continue;
    const Finding region = describeRegion(area, picture, count);
    for (Patch* member : members) {
      for (Explanation* explanation : std::exchange(member->cases, {}))
        explanation->superseded = std::exchange(explanation->findings, {region});
    }
    total -= count;
  }
}

}  // namespace

void addRunFindings(RunResult& run) {
  using Corners = std::tuple<int, int, int, int>;
  std::map<std::pair<int, int>, std::map<Corners, Patch>> bySize;
  for (CaseResult& result : run.cases) {
    if (!result.explanation || !result.comparison) continue;
    Explanation& explanation = *result.explanation;
    if (!explanation.findings.empty() && explanation.findings[0].kind == FindingKind::Region)
      explanation.findings = std::exchange(explanation.superseded, {});
    const Size size = result.comparison->sizeA;
    const std::optional<Rect> bounds = result.comparison->bounds;
    if (!bounds || !isSmall(*bounds, size) || !mayBeRegion(explanation)) continue;
    Patch& patch =
        bySize[{size.width, size.height}][{bounds->y, bounds->x, bounds->height, bounds->width}];
    patch.bounds = *bounds;
    patch.cases.push_back(&explanation);
  }
  for (auto& [size, byCorners] : bySize) {
    std::vector<Patch> patches;
    for (auto& entry : byCorners) patches.push_back(std::move(entry.second));
    findRegions(std::move(patches), {size.first, size.second});
  }
}

}  // namespace gridcast::internal
