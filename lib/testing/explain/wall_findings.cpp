#include "testing/explain/wall_findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "engine/render/renderer.hpp"
#include "imaging/compare/neighbours.hpp"
#include "imaging/draw/shapes.hpp"

namespace gridcast::internal {
namespace {

/// Fewer misfits than this on one class of surface could be chance.
constexpr int kLeastMisfits = 24;

using SurfaceClass = std::pair<SurfaceKind, Face>;

/// The largest difference in one channel.
int contrast(Color a, Color b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

World withTexturesFlipped(World world, Flip flip) {
  for (Texture& texture : world.textures) {
    const Bitmap full =
        generateBitmap(texture.size(), [&](int x, int y) { return texture.at(x, y); });
    texture = Texture(flipped(full, flip), mipmapsFor(world.filter));
  }
  return world;
}

/// Whether a colour lies between those around a pixel, as it would if sampled a little aside.
bool isAmong(const Image& picture, int x, int y, Color color, int slack) {
  const auto [width, height] = picture.size();
  const std::size_t step = bytesPerPixel(picture.format());
  const std::size_t sampleBytes = picture.format() == PixelFormat::Rgba16 ? 2 : 1;
  const std::array rows{picture.row(std::max(y - 1, 0)), picture.row(y),
                        picture.row(std::min(y + 1, height - 1))};
  const std::array columns{std::max(x - 1, 0) * step, x * step, std::min(x + 1, width - 1) * step};
  const auto isWithin = [&](std::size_t channel, int level) {
    const std::size_t highByte = (channel + 1) * sampleBytes - 1;
    int least = 255;
    int most = 0;
    for (const std::uint8_t* row : rows) {
      for (const std::size_t column : columns) {
        least = std::min<int>(least, row[column + highByte]);
        most = std::max<int>(most, row[column + highByte]);
      }
    }
    return std::max(least - level, level - most) <= slack;
  };
  return isWithin(0, color.r) && isWithin(1, color.g) && isWithin(2, color.b);
}

/// By class of surface, the pixels that no shift of less than a pixel accounts for. A large picture
/// is only sampled.
std::map<SurfaceClass, int> countMisfits(const Image& a, const Image& b,
                                         const SurfaceRuns& surfaces, int slack) {
  constexpr std::size_t kMostSamples = 20'000;
  const std::size_t step = a.size().area() / kMostSamples | 1;
  std::map<SurfaceClass, int> misfits;
  for (std::size_t i = 0; i < a.size().area(); i += step) {
    const auto x = static_cast<int>(i % a.size().width);
    const auto y = static_cast<int>(i / a.size().width);
    const Color inA = a.colorAt(x, y);
    const Color inB = b.colorAt(x, y);
    if (inA == inB || (isAmong(a, x, y, inB, slack) && isAmong(b, x, y, inA, slack))) continue;
    const Surface surface = surfaces.at(x, y);
    ++misfits[{surface.kind, surface.face}];
  }
  return misfits;
}

/// One end of a wall in one column. Rows are counted outwards, from 0 for the wall's last.
class WallEnd {
 public:
  WallEnd(const Image& ours, const Image& theirs, Cell last, int outwards)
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
  [[nodiscard]] Color ours(int row) const {
    return ours_.colorAt(last_.x, last_.y + row * outwards_);
  }
  [[nodiscard]] Color theirs(int row) const {
    return theirs_.colorAt(last_.x, last_.y + row * outwards_);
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

  const Image& ours_;
  const Image& theirs_;
  Cell last_;
  int outwards_;
};

/// Calls `visit(columns, upper, lower)` for each stretch in which neither of two rows changes.
template <class Visit>
void forEachOverlap(std::span<const SurfaceRun> above, std::span<const SurfaceRun> below,
                    Visit visit) {
  for (int left = 0; !above.empty();) {
    const int right = std::min(above.front().columns.right, below.front().columns.right);
    visit(Columns{left, right}, above.front().surface, below.front().surface);
    if (above.front().columns.right == right) above = above.subspan(1);
    if (below.front().columns.right == right) below = below.subspan(1);
    left = right;
  }
}

/// The rows of each column's wall, where it has just one and no sprite.
std::vector<Rows> wallRows(const SurfaceRuns& surfaces) {
  const auto [width, height] = surfaces.size();
  const auto isWall = [](Surface surface) {
    return surface.kind == SurfaceKind::Wall || surface.kind == SurfaceKind::Door;
  };
  std::vector<Rows> walls(width);
  std::vector<bool> isPlain(width, true);
  const std::array outside{SurfaceRun{{0, width}}};
  for (int y = 0; y <= height; ++y) {
    const auto noteEnds = [&](Columns columns, Surface upper, Surface lower) {
      if (upper == lower || (isWall(upper) && isWall(lower) && upper.id == lower.id)) return;
      for (int x = columns.left; x < columns.right; ++x) {
        if (isWall(upper)) walls[x].bottom = y;
        if (lower.kind == SurfaceKind::Sprite || (isWall(lower) && !walls[x].empty()))
          isPlain[x] = false;
        if (isWall(lower)) walls[x] = {y, y};
      }
    };
    forEachOverlap(y == 0 ? outside : surfaces.row(y - 1), y == height ? outside : surfaces.row(y),
                   noteEnds);
  }
  for (int x = 0; x < width; ++x) {
    if (!isPlain[x]) walls[x] = {};
  }
  return walls;
}

}  // namespace

std::vector<Finding> findMirroredTextures(const Discrepancy& discrepancy,
                                          const SurfaceRuns& surfaces) {
  const Subject& subject = *discrepancy.subject;
  const Image& theirs = subject.actualIsOurs ? discrepancy.golden : discrepancy.actual;
  const int slack = discrepancy.limits.tolerance.value_or(0);
  std::map<SurfaceClass, int> asIs =
      countMisfits(discrepancy.golden, discrepancy.actual, surfaces, slack);
  std::erase_if(asIs, [](const auto& entry) { return entry.second < kLeastMisfits; });
  if (!asIs.empty() && !subject.hasOurPicture()) {
    // The program may always have drawn them mirrored, so its golden must agree with us.
    const Scene& scene = subject.scene();
    const Image ours = Renderer(scene.world, scene.lens, discrepancy.simd).render(subject.shot);
    std::map<SurfaceClass, int> inGolden = countMisfits(ours, discrepancy.golden, surfaces, slack);
    std::erase_if(asIs,
                  [&](const auto& entry) { return 10 * inGolden[entry.first] > entry.second; });
  }
  if (asIs.empty()) return {};

  std::map<SurfaceClass, std::string_view> faults;
  for (const Flip flip : {Flip::Horizontal, Flip::Vertical}) {
    const World world = withTexturesFlipped(subject.scene().world, flip);
    const Image mirrored =
        Renderer(world, subject.scene().lens, discrepancy.simd).render(subject.shot);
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

std::optional<Finding> findWallHeights(const Discrepancy& discrepancy,
                                       const SurfaceRuns& surfaces) {
  const Subject& subject = *discrepancy.subject;
  const Image& ours = subject.actualIsOurs ? discrepancy.actual : discrepancy.golden;
  const Image& theirs = subject.actualIsOurs ? discrepancy.golden : discrepancy.actual;
  const std::vector<Rows> walls = wallRows(surfaces);
  int shorter = 0;
  int taller = 0;
  for (int x = 0; x < ours.size().width; ++x) {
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
                             ours.size().width),
                 topic};
}

std::optional<Finding> findSparedFaces(std::span<const Change> changes,
                                       const SurfaceRuns& surfaces) {
  std::set<Face> changed;
  for (const Change& change : changes) {
    if (!change.face || change.face == Face::Top) return std::nullopt;
    changed.insert(*change.face);
  }
  std::array<bool, namesOf(Face{}).size()> visible{};
  for (const SurfaceRun& run : surfaces.all()) visible[indexOf(run.surface.face)] = true;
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
