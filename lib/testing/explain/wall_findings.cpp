#include "testing/explain/wall_findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "engine/render/renderer.hpp"
#include "imaging/draw/shapes.hpp"

namespace gridcast::internal {
namespace {

/// Fewer misfits than this on one class of surface could be chance.
constexpr int kLeastMisfits = 24;

using SurfaceClass = std::pair<SurfaceKind, Face>;

World withTexturesFlipped(World world, Flip flip) {
  for (Texture& texture : world.textures) {
    const Bitmap full =
        generateBitmap(texture.size(), [&](int x, int y) { return texture.at(x, y); });
    texture = Texture(flipped(full, flip), mipmapsFor(world.filter));
  }
  return world;
}

/// Whether a colour lies between those around a pixel, as it would if sampled a little aside.
bool isAmong(const Bitmap& picture, int x, int y, Color color, int slack) {
  Color least = kWhite;
  Color most = kBlack;
  for (int row = std::max(y - 1, 0); row <= std::min(y + 1, picture.height() - 1); ++row) {
    for (int column = std::max(x - 1, 0); column <= std::min(x + 1, picture.width() - 1);
         ++column) {
      least =
          eachChannel(least, picture.at(column, row), [](int a, int b) { return std::min(a, b); });
      most =
          eachChannel(most, picture.at(column, row), [](int a, int b) { return std::max(a, b); });
    }
  }
  return std::max({least.r - color.r, least.g - color.g, least.b - color.b, color.r - most.r,
                   color.g - most.g, color.b - most.b}) <= slack;
}

/// By class of surface, the pixels that no shift of less than a pixel accounts for. A large picture
/// is only sampled.
std::map<SurfaceClass, int> countMisfits(const Bitmap& a, const Bitmap& b, const Surfaces& surfaces,
                                         int slack) {
  constexpr std::size_t kMostSamples = 20'000;
  const std::size_t step = a.values().size() / kMostSamples | 1;
  std::map<SurfaceClass, int> misfits;
  for (std::size_t i = 0; i < a.values().size(); i += step) {
    if (a.values()[i] == b.values()[i]) continue;
    const auto x = static_cast<int>(i % a.width());
    const auto y = static_cast<int>(i / a.width());
    if (!isAmong(a, x, y, b.at(x, y), slack) || !isAmong(b, x, y, a.at(x, y), slack))
      ++misfits[{surfaces.kinds.at(x, y), surfaces.faces.at(x, y)}];
  }
  return misfits;
}

/// One end of a wall in one column. Rows are counted outwards, from 0 for the wall's last.
class WallEnd {
 public:
  WallEnd(const Bitmap& ours, const Bitmap& theirs, Cell last, int outwards)
      : ours_(ours), theirs_(theirs), last_(last), outwards_(outwards) {}

  /// 1 if the same edge lies further out in their picture, -1 if further in, and otherwise 0. Both
  /// of its colours must have come along, which no change of colour alone can do.
  [[nodiscard]] int shift() const {
    if (!exists(1) || slack() == 0) return 0;
    if (theirs(1) != ours(1)) {
      int row = 1;
      while (exists(row + 1) && theirs(row + 1) != ours(row + 1)) ++row;
      return exists(row + 1) && isTheEdge(row) ? 1 : 0;
    }
    int row = 0;
    while (exists(row - 1) && contrast(theirs(row), ours(1)) <= slack() / 2) --row;
    return row < 0 && isTheEdge(row) ? -1 : 0;
  }

 private:
  [[nodiscard]] bool exists(int row) const {
    return ours_.size().contains(last_.x, last_.y + row * outwards_);
  }
  [[nodiscard]] Color ours(int row) const { return ours_.at(last_.x, last_.y + row * outwards_); }
  [[nodiscard]] Color theirs(int row) const {
    return theirs_.at(last_.x, last_.y + row * outwards_);
  }

  /// How far a colour may be off and still be the same. It is well under the edge's own contrast.
  [[nodiscard]] int slack() const {
    return std::min(kEdgeContrast, contrast(ours(0), ours(1)) / 3);
  }

  /// Whether they have our edge after this row, where we have none.
  [[nodiscard]] bool isTheEdge(int row) const {
    const bool hasOurColors = contrast(theirs(row), ours(0)) <= slack() &&
                              contrast(theirs(row + 1), ours(1)) <= slack() / 2;
    const int novelty = contrast(theirs(row), ours(row)) + contrast(theirs(row + 1), ours(row + 1));
    return hasOurColors && novelty > slack();
  }

  const Bitmap& ours_;
  const Bitmap& theirs_;
  Cell last_;
  int outwards_;
};

/// The rows of each column's wall, where it has just one and no sprite.
std::vector<Rows> wallRows(const Surfaces& surfaces) {
  std::vector<Rows> walls(surfaces.kinds.width());
  std::vector<bool> isPlain(walls.size(), true);
  for (int y = 0; y < surfaces.kinds.height(); ++y) {
    for (int x = 0; x < surfaces.kinds.width(); ++x) {
      const SurfaceKind kind = surfaces.kinds.at(x, y);
      if (kind < SurfaceKind::Wall) continue;
      if (walls[x].empty()) walls[x] = {y, y};
      if (kind == SurfaceKind::Sprite || walls[x].bottom != y ||
          surfaces.ids.at(x, y) != surfaces.ids.at(x, walls[x].top))
        isPlain[x] = false;
      walls[x].bottom = y + 1;
    }
  }
  for (std::size_t x = 0; x < walls.size(); ++x) {
    if (!isPlain[x]) walls[x] = {};
  }
  return walls;
}

}  // namespace

std::vector<Finding> findMirroredTextures(const Discrepancy& discrepancy, const PicturePair& pair,
                                          const Surfaces& surfaces) {
  const Subject& subject = *discrepancy.subject;
  const Bitmap& theirs = subject.actualIsOurs ? pair.golden : pair.actual;
  const int slack = discrepancy.limits.tolerance.value_or(0);
  std::map<SurfaceClass, int> asIs = countMisfits(pair.golden, pair.actual, surfaces, slack);
  std::erase_if(asIs, [](const auto& entry) { return entry.second < kLeastMisfits; });
  if (!asIs.empty() && !subject.hasOurPicture()) {
    // The program may always have drawn them mirrored, so its golden must agree with us.
    const Scene& scene = subject.scene();
    const Bitmap ours =
        toBitmap(Renderer(scene.world, scene.lens, discrepancy.simd).render(subject.shot));
    std::map<SurfaceClass, int> inGolden = countMisfits(ours, pair.golden, surfaces, slack);
    std::erase_if(asIs,
                  [&](const auto& entry) { return 10 * inGolden[entry.first] > entry.second; });
  }
  if (asIs.empty()) return {};

  std::map<SurfaceClass, std::string_view> faults;
  for (const Flip flip : {Flip::Horizontal, Flip::Vertical}) {
    const World world = withTexturesFlipped(subject.scene().world, flip);
    const Bitmap mirrored =
        toBitmap(Renderer(world, subject.scene().lens, discrepancy.simd).render(subject.shot));
    std::map<SurfaceClass, int> left = countMisfits(mirrored, theirs, surfaces, slack);
    for (const auto& [surface, misfits] : asIs) {
      if (10 * left[surface] > misfits) continue;
      const std::string_view fault = flip == Flip::Horizontal
                                         ? "mirrored left to right (u runs backwards)"
                                         : "upside down (v runs backwards)";
      if (!faults.try_emplace(surface, fault).second)
        faults[surface] = "mirrored or upside down, which look alike on them";
    }
  }
  std::vector<Finding> findings;
  for (const auto& [surface, fault] : faults) {
    const auto [kind, face] = surface;
    const std::string where = face == Face::Top ? "" : fmt::format(" on {} faces", nameOf(face));
    const std::string text = fmt::format("{} textures{} are {}", nameOf(kind), where, fault);
    findings.push_back({FindingKind::Textures, text, text});
  }
  return findings;
}

std::optional<Finding> findWallHeights(const Subject& subject, const PicturePair& pair,
                                       const Surfaces& surfaces) {
  const Bitmap& ours = subject.actualIsOurs ? pair.actual : pair.golden;
  const Bitmap& theirs = subject.actualIsOurs ? pair.golden : pair.actual;
  const std::vector<Rows> walls = wallRows(surfaces);
  int shorter = 0;
  int taller = 0;
  for (int x = 0; x < ours.width(); ++x) {
    if (walls[x].empty()) continue;
    const int top = WallEnd(ours, theirs, {x, walls[x].top}, -1).shift();
    if (top == 0 || top != WallEnd(ours, theirs, {x, walls[x].bottom - 1}, 1).shift()) continue;
    const bool actualIsTaller = subject.actualIsOurs ? top < 0 : top > 0;
    int& count = actualIsTaller ? taller : shorter;
    ++count;
  }
  constexpr int kLeastColumns = 8;  // In either direction, fewer can match by chance.
  if (std::max(shorter, taller) < kLeastColumns) return std::nullopt;
  if (std::min(shorter, taller) >= kLeastColumns) {
    return Finding{
        FindingKind::Walls,
        fmt::format("walls are shorter than in the golden in at least {} and taller in at least {}",
                    counted(shorter, "column"), taller),
        "walls are shorter in some columns and taller in others"};
  }
  const std::string topic =
      fmt::format("walls are {} than in the golden", shorter > taller ? "shorter" : "taller");
  return Finding{FindingKind::Walls,
                 fmt::format("{} in at least {} of {} columns", topic, std::max(shorter, taller),
                             ours.width()),
                 topic};
}

std::optional<Finding> findSparedFaces(std::span<const Change> changes, const Surfaces& surfaces) {
  std::set<Face> changed;
  for (const Change& change : changes) {
    if (!change.face || change.face == Face::Top) return std::nullopt;
    changed.insert(*change.face);
  }
  std::array<bool, namesOf(Face{}).size()> visible{};
  for (const Face face : surfaces.faces.values()) visible[indexOf(face)] = true;
  std::vector<std::string_view> touched;
  std::vector<std::string_view> spared;
  for (const Face face : kSides) {
    std::vector<std::string_view>& list = changed.contains(face) ? touched : spared;
    if (visible[indexOf(face)]) list.push_back(nameOf(face));
  }
  if (changes.size() < 2 || spared.empty()) return std::nullopt;
  // Which faces are in view depends on the camera, so the topic names only their axis.
  const bool isEastWest = std::all_of(changed.begin(), changed.end(), runsEastWest);
  const bool isNorthSouth = std::none_of(changed.begin(), changed.end(), runsEastWest);
  return Finding{FindingKind::Faces,
                 fmt::format("every change is on a face to the {}; none on the {}",
                             alternatives(touched), alternatives(spared)),
                 isEastWest     ? "only north or south faces changed"
                 : isNorthSouth ? "only east or west faces changed"
                                : "only some faces changed"};
}

}  // namespace gridcast::internal
