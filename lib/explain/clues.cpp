#include "explain/clues.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "draw/shapes.hpp"
#include "render/renderer.hpp"

namespace gridcast::internal {
namespace {

const Image& ours(const Discrepancy& d) { return d.actualIsOurs ? d.actual : d.golden; }
const Image& theirs(const Discrepancy& d) { return d.actualIsOurs ? d.golden : d.actual; }

bool isUpright(const Surfaces& surfaces, int x, int y) {
  const SurfaceKind kind = surfaces.kinds.at(x, y);
  return kind == SurfaceKind::Wall || kind == SurfaceKind::Door;
}

int distance(Color a, Color b) {
  return std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b);
}

World withTexturesFlipped(World world, Flip flip) {
  for (Texture& texture : world.textures) {
    const Bitmap full =
        generateBitmap(texture.size(), [&](int x, int y) { return texture.at(x, y); });
    texture =
        Texture(flipped(full, flip), world.filter == Filter::Smooth ? Mipmaps::Yes : Mipmaps::No);
  }
  return world;
}

/// How many columns' walls are shorter and taller than in the golden.
struct Heights {
  int shorter = 0;
  int taller = 0;
};

/// 1 if the wall reaches further in the other picture than in ours, -1 if less far, or else 0.
int edgeShift(const Discrepancy& d, int x, int inside, int outside) {
  const Color wall = ours(d).colorAt(x, inside);
  const Color beyond = ours(d).colorAt(x, outside);
  const auto crossed = [&](int y, Color from, Color to) {
    const Color other = theirs(d).colorAt(x, y);
    return d.comparison.marks.at(x, y) != 0 && 2 * distance(other, to) < distance(other, from);
  };
  return (crossed(outside, beyond, wall) ? 1 : 0) - (crossed(inside, wall, beyond) ? 1 : 0);
}

/// For the left half of the picture, and the right.
std::pair<Heights, Heights> countHeights(const Discrepancy& d, const Surfaces& surfaces) {
  const int width = surfaces.kinds.width();
  std::vector<int> growth(width);
  for (int y = 1; y < surfaces.kinds.height(); ++y) {
    for (int x = 0; x < width; ++x) {
      const bool here = isUpright(surfaces, x, y);
      if (here == isUpright(surfaces, x, y - 1)) continue;
      growth[x] += here ? edgeShift(d, x, y, y - 1) : edgeShift(d, x, y - 1, y);
    }
  }
  std::pair<Heights, Heights> halves;
  for (int x = 0; x < width; ++x) {
    Heights& half = 2 * x < width ? halves.first : halves.second;
    // The other picture is the golden when ours is the actual one, and the other way round.
    const int actualMinusGolden = d.actualIsOurs ? -growth[x] : growth[x];
    if (actualMinusGolden < 0) ++half.shorter;
    if (actualMinusGolden > 0) ++half.taller;
  }
  return halves;
}

/// The kinds of surface, by face, on which flipping every texture removes most of the difference.
std::vector<std::pair<SurfaceKind, Face>> mendedBy(Flip flip, const Discrepancy& d,
                                                   const Surfaces& surfaces) {
  constexpr std::int64_t kLeastEvidence = 16;
  struct Mismatches {
    std::int64_t asIs = 0;
    std::int64_t flipped = 0;
  };
  const World world = withTexturesFlipped(d.scene.world, flip);
  const Image mirrored = Renderer(world, d.scene.lens, d.simd).render(d.shot);
  std::map<std::pair<SurfaceKind, Face>, Mismatches> counts;
  for (int y = 0; y < mirrored.size().height; ++y) {
    for (int x = 0; x < mirrored.size().width; ++x) {
      const int asIs = d.comparison.marks.at(x, y);
      const int flipped = mirrored.colorAt(x, y) == theirs(d).colorAt(x, y) ? 0 : 1;
      if (asIs + flipped == 0) continue;
      Mismatches& count = counts[{surfaces.kinds.at(x, y), surfaces.faces.at(x, y)}];
      count.asIs += asIs;
      count.flipped += flipped;
    }
  }
  std::vector<std::pair<SurfaceKind, Face>> mended;
  for (const auto& [surface, count] : counts) {
    if (count.asIs >= kLeastEvidence && 5 * count.flipped <= count.asIs) mended.push_back(surface);
  }
  return mended;
}

}  // namespace

std::string brightnessClue(const Discrepancy& d) {
  std::int64_t sum = 0;
  std::int64_t absoluteSum = 0;
  for (int y = 0; y < d.golden.size().height; ++y) {
    for (int x = 0; x < d.golden.size().width; ++x) {
      if (d.comparison.marks.at(x, y) == 0) continue;
      const Color before = d.golden.colorAt(x, y);
      const Color after = d.actual.colorAt(x, y);
      sum += after.r + after.g + after.b - before.r - before.g - before.b;
      absoluteSum += distance(before, after);
    }
  }
  if (10 * std::abs(sum) <= 9 * absoluteSum) return "";
  return fmt::format(
      ", and are {} by {:.1f} levels on average", sum > 0 ? "lighter" : "darker",
      static_cast<double>(std::abs(sum)) / (3 * static_cast<double>(d.comparison.pixels)));
}

std::vector<std::string> mirrorClues(const Discrepancy& d, const Surfaces& surfaces) {
  std::map<std::pair<SurfaceKind, Face>, std::string_view> faults;
  for (const auto& surface : mendedBy(Flip::Horizontal, d, surfaces))
    faults[surface] = "mirrored left to right (u runs backwards)";
  for (const auto& surface : mendedBy(Flip::Vertical, d, surfaces)) {
    std::string_view& fault = faults[surface];
    fault = fault.empty() ? "upside down (v runs backwards)"
                          : "mirrored or upside down, which look alike on them";
  }
  std::vector<std::string> clues;
  for (const auto& [surface, fault] : faults) {
    const auto [kind, face] = surface;
    const std::string where = face == Face::Top ? "" : fmt::format(" on {} faces", nameOf(face));
    clues.push_back(fmt::format("{} textures{} are {}", nameOf(kind), where, fault));
  }
  return clues;
}

std::optional<std::string> faceClue(const std::vector<Change>& changes, const Surfaces& surfaces) {
  std::set<Face> changed;
  for (const Change& change : changes) {
    if (!change.face) return std::nullopt;
    changed.insert(*change.face);
  }
  std::array<bool, namesOf(Face{}).size()> visible{};
  for (const Face face : surfaces.faces.values()) visible[static_cast<std::size_t>(face)] = true;
  std::vector<std::string_view> touched;
  std::vector<std::string_view> spared;
  for (const Face face : kSides) {
    if (visible[static_cast<std::size_t>(face)])
      (changed.contains(face) ? touched : spared).push_back(nameOf(face));
  }
  if (changes.size() < 2 || touched.empty() || spared.empty()) return std::nullopt;
  return fmt::format("every change is on a face to the {}; none on the {}", alternatives(touched),
                     alternatives(spared));
}

std::optional<std::string> heightClue(const Discrepancy& d, const Surfaces& surfaces) {
  const auto [left, right] = countHeights(d, surfaces);
  const auto dominates = [](int many, int few) { return many > 0 && many >= 4 * few; };
  const int shorter = left.shorter + right.shorter;
  const int taller = left.taller + right.taller;
  if (shorter + taller < 4) return std::nullopt;
  const bool rises = dominates(left.shorter, left.taller) && dominates(right.taller, right.shorter);
  const bool falls = dominates(left.taller, left.shorter) && dominates(right.shorter, right.taller);
  if (rises || falls) {
    return fmt::format(
        "walls are {} left of centre ({}) and {} right of it ({}): depth is off by an amount that "
        "depends on the column, as when the fisheye correction is shifted sideways",
        rises ? "shorter" : "taller", counted(rises ? left.shorter : left.taller, "column"),
        rises ? "taller" : "shorter", rises ? right.taller : right.shorter);
  }
  if (dominates(shorter, taller) || dominates(taller, shorter)) {
    return fmt::format("walls are {} than in the golden in {} of {} columns",
                       shorter > taller ? "shorter" : "taller", std::max(shorter, taller),
                       surfaces.kinds.width());
  }
  return fmt::format("walls are shorter than in the golden in {} and taller in {}",
                     counted(shorter, "column"), taller);
}

}  // namespace gridcast::internal
