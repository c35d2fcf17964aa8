#include "fit/areas.hpp"

#include <set>
#include <utility>
#include "fit/samples.hpp"

namespace gridcast::internal::fit {
namespace {

using PixelMask = Raster<std::uint8_t>;

Rect grown(Rect box, int by, Size within) {
  return intersect({box.x - by, box.y - by, box.width + 2 * by, box.height + 2 * by},
                   {0, 0, within.width, within.height});
}

template <class Visit>
void forEachIn(Rect box, Visit visit) {
  for (int x = box.x; x < box.x + box.width; ++x) {
    for (int y = box.y; y < box.y + box.height; ++y) visit(x, y);
  }
}

std::int64_t countIn(const PixelMask& marks, Rect box) {
  std::int64_t count = 0;
  forEachIn(box, [&](int x, int y) { count += marks.at(x, y); });
  return count;
}

/// The marks that belong to a full square of 3 x 3.
PixelMask solidPartOf(const PixelMask& marks) {
  PixelMask solid(marks.size());
  forEachIn({0, 0, marks.width() - 2, marks.height() - 2}, [&](int left, int top) {
    const Rect square{left, top, 3, 3};
    if (marks.at(left, top) != 0 && countIn(marks, square) == 9)
      forEachIn(square, [&](int x, int y) { solid.at(x, y) = 1; });
  });
  return solid;
}

/// The texel at the gain, from 0.2 to 1, that makes it as bright as `seen`.
Color atBrightnessOf(Color seen, Color texel) {
  const double gain = (seen.r + seen.g + seen.b) / std::max(1.0, 1.0 * texel.r + texel.g + texel.b);
  return shaded(texel, std::clamp(gain, 0.2, 1.0));
}

std::set<const Texture*> levelTexturesOf(const World& world) {
  std::set<const Texture*> textures;
  for (const Tile& tile : world.tiles) {
    for (const TextureId id : {tile.floor, tile.ceiling}) {
      if (id != kNoTexture) textures.insert(&world.textures[id]);
    }
  }
  return textures;
}

/// What a pixel next to the end of a wall may show instead. Many programs end a wall one row early
/// or late, where its texture may begin again, and a level does not say which floor or ceiling lies
/// behind its walls.
std::vector<Mimic::Texel> alternativesAtEnd(const Mimic& mimic, Mimic::Slice slice, int y,
                                            const std::set<const Texture*>& levels) {
  const Rows wall = slice.rows;
  if (wall.empty()) return {};
  slice.rows = {wall.top - 1, wall.bottom + 1};
  std::vector<Mimic::Texel> texels{mimic.texelAt(slice, y)};
  if (Mimic::Texel wrapped = texels.front(); isWall(wrapped.facet)) {
    const int lastRow = wrapped.texture->size().height - 1;
    wrapped.color =
        wrapped.texture->at(wrapped.place.x, 2 * wrapped.place.y > lastRow ? 0 : lastRow);
    texels.push_back(wrapped);
  }
  slice.rows = {wall.top + 1, wall.bottom - 1};
  Mimic::Texel behind = mimic.texelAt(slice, y);
  texels.push_back(behind);
  if (isWall(behind.facet) || behind.texture == nullptr) return texels;
  for (const Texture* texture : levels) {
    if (texture->size() != behind.texture->size()) continue;
    behind.color = texture->at(behind.place.x, behind.place.y);
    texels.push_back(behind);
  }
  return texels;
}

/// Drops the pixels whose colour a ray up to `reach` pixels aside would have found. Such a ray may
/// pass between those of the picture, or outside it. `pixels` are in the order of their columns.
void dropSeenNearby(std::vector<Cell>& pixels, const Observation& observed, const Guess& guess,
                    int reach, int tolerance) {
  constexpr int kSteps = 6;
  const Mimic unmoved(observed, guess);
  const std::set<const Texture*> levels = levelTexturesOf(observed.world);
  forEachIn({-kSteps, -kSteps, 2 * kSteps + 1, 2 * kSteps + 1}, [&](int across, int down) {
    Guess moved = guess;
    moved.conventions.sampleAt =
        guess.conventions.sampleAt + Vec2{1.0 * across, 1.0 * down} * (1.0 * reach / kSteps);
    const Mimic mimic(observed, moved);
    int column = -1;
    Mimic::Slice slice;
    bool isOtherWall = false;
    std::erase_if(pixels, [&](Cell pixel) {
      if (std::exchange(column, pixel.x) != pixel.x) {
        slice = mimic.slice(column);
        const Mimic::WallHit own = unmoved.cast(column);
        isOtherWall = slice.hit.cell != own.cell || slice.hit.face != own.face;
      }
      const Color seen = observed.screenshot.at(pixel.x, pixel.y);
      const auto matches = [&](const Mimic::Texel& texel) {
        if (texel.facet == Facet::Other) return false;
        // The shading of a wall that is out of view but for this column has not been fitted.
        if (isOtherWall && isWall(texel.facet) &&
            gapBetween(atBrightnessOf(seen, texel.color), seen) <= tolerance)
          return true;
        return gapBetween(mimic.colorOf(slice, texel), seen) <= tolerance;
      };
      const int row = guess.faults.flipsView ? observed.size().height - 1 - pixel.y : pixel.y;
      const auto isAt = [&](int end) { return row == end - 1 || row == end; };
      return matches(mimic.texelAt(slice, pixel.y)) ||
             ((isAt(slice.rows.top) || isAt(slice.rows.bottom)) &&
              std::ranges::any_of(alternativesAtEnd(mimic, slice, pixel.y, levels), matches));
    });
  });
}

/// Clears the marks that are joined to `start` by gaps of at most two pixels, which a dotted line
/// has. Returns their bounds and their number.
UnexplainedArea takeCluster(PixelMask& marks, Cell start) {
  UnexplainedArea cluster{{start.x, start.y, 1, 1}};
  marks.at(start.x, start.y) = 0;
  for (std::vector<Cell> open{start}; !open.empty(); ++cluster.pixels) {
    const Rect pixel{open.back().x, open.back().y, 1, 1};
    open.pop_back();
    cluster.box = enclosing(cluster.box, pixel);
    forEachIn(grown(pixel, 3, marks.size()), [&](int x, int y) {
      if (std::exchange(marks.at(x, y), 0) != 0) open.push_back({x, y});
    });
  }
  return cluster;
}

/// Joins the box with those that it nearly touches, so that the letters of a counter make one area.
void addMerged(std::vector<Rect>& boxes, Rect box) {
  constexpr int kWidestGap = 4;
  const auto isNear = [&](Rect other) {
    const Rect both = enclosing(box, other);
    return both.width <= box.width + other.width + kWidestGap &&
           both.height <= box.height + other.height + kWidestGap;
  };
  for (auto near = boxes.begin();
       (near = std::find_if(boxes.begin(), boxes.end(), isNear)) != boxes.end();) {
    box = enclosing(box, *near);
    boxes.erase(near);
  }
  boxes.push_back(box);
}

}  // namespace

PixelMask findOutliers(const Observation& observed, const Guess& guess, const Scorer& scorer,
                       const Bitmap& drawn, const PixelMask& excused) {
  const Size size = observed.size();
  // A camera that is a little off moves an edge by more pixels in a larger picture.
  const int reach = std::max(2, std::max(size.width, size.height) / 320);
  PixelMask misses = scorer.score(drawn, {.shift = reach}).misses;
  for (std::size_t i = 0; i < size.area(); ++i) {
    if (excused.values()[i] != 0) misses.values()[i] = 0;
  }
  // A misplaced edge leaves a thin line of misses, so any solid block counts, however faint. A thin
  // miss counts only if its colour is far from all that are drawn nearby, since neighbouring texels
  // differ by a few levels.
  PixelMask outliers = solidPartOf(misses);
  const int tolerance = scorer.tolerance() + 8;
  std::vector<Cell> thin;
  forEachIn({0, 0, size.width, size.height}, [&](int x, int y) {
    if (misses.at(x, y) == 0 || outliers.at(x, y) != 0) return;
    int gap = 255;
    forEachIn(grown({x, y, 1, 1}, reach, size), [&](int nearX, int nearY) {
      gap = std::min(gap, gapBetween(drawn.at(nearX, nearY), observed.screenshot.at(x, y)));
    });
    if (gap > tolerance) thin.push_back({x, y});
  });
  dropSeenNearby(thin, observed, guess, reach, tolerance);
  for (const Cell pixel : thin) outliers.at(pixel.x, pixel.y) = 1;
  return outliers;
}

void addDensePatches(const PixelMask& misses, PixelMask& outliers) {
  constexpr int kSide = 12;
  constexpr int kStride = 3;
  PixelMask dense(misses.size());
  for (int top = 0; top + kSide <= misses.height(); top += kStride) {
    for (int left = 0; left + kSide <= misses.width(); left += kStride) {
      const Rect square{left, top, kSide, kSide};
      if (2 * countIn(misses, square) > std::int64_t{kSide} * kSide)
        forEachIn(square, [&](int x, int y) { dense.at(x, y) = misses.at(x, y); });
    }
  }
  // A program that rounds its texture coordinates in another way misses all over the picture.
  if (2 * countOutside(dense, {}) <= countOutside(misses, {})) return;
  for (std::size_t i = 0; i < misses.size().area(); ++i) outliers.values()[i] |= dense.values()[i];
}

std::vector<UnexplainedArea> findAreas(const PixelMask& outliers, const PixelMask& misses) {
  constexpr int kFewestPixels = 9;
  // The outermost pixels of an area may have been taken for a misplaced edge.
  constexpr int kMargin = 2;
  PixelMask left = outliers;
  std::vector<Rect> boxes;
  forEachIn({0, 0, left.width(), left.height()}, [&](int x, int y) {
    if (left.at(x, y) == 0) return;
    const UnexplainedArea cluster = takeCluster(left, {x, y});
    if (cluster.pixels >= kFewestPixels) addMerged(boxes, grown(cluster.box, kMargin, left.size()));
  });
  std::vector<UnexplainedArea> areas;
  areas.reserve(boxes.size());
  for (const Rect box : boxes) areas.push_back({box, countIn(misses, box)});
  std::stable_sort(areas.begin(), areas.end(),
                   [](const auto& a, const auto& b) { return a.pixels > b.pixels; });
  return areas;
}

std::int64_t countOutside(const PixelMask& marks, const std::vector<UnexplainedArea>& areas) {
  std::int64_t count = std::count(marks.values().begin(), marks.values().end(), 1);
  for (const UnexplainedArea& area : areas) count -= countIn(marks, area.box);
  return count;
}

bool canBeIgnored(const std::vector<UnexplainedArea>& areas, Size size) {
  std::size_t covered = 0;
  for (const auto& [box, pixels] : areas) covered += Size{box.width, box.height}.area();
  return 3 * covered <= size.area();
}

}  // namespace gridcast::internal::fit
