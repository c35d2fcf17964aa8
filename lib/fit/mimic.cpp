#include "fit/mimic.hpp"

#include <algorithm>
#include <cmath>
#include "engine/render/ray_table.hpp"
#include "engine/render/rounding.hpp"
#include "engine/render/sampling.hpp"

namespace gridcast::internal::fit {
namespace {

Vec2 transposed(Vec2 point) { return {point.y, point.x}; }

Face transposed(Face side) { return kSides[kSides.size() - 1 - indexOf(side)]; }

/// Without SSE4, std::floor is a call.
int wholePart(double value) {
  constexpr double kFarthest = 1 << 30;
  value = std::clamp(value, -kFarthest, kFarthest);
  const int truncated = static_cast<int>(value);
  return truncated > value ? truncated - 1 : truncated;
}

int texelIndex(double share, int size) { return std::clamp(wholePart(share * size), 0, size - 1); }

Mimic::Texel texelOf(const Texture& texture, Cell place, Facet facet, double range) {
  return {texture.at(place.x, place.y), facet, range, &texture, place};
}

}  // namespace

Mimic::Mimic(const Observation& observed, const Guess& guess)
    : observed_(observed),
      world_(observed.world),
      conventions_(guess.conventions),
      faults_(guess.faults),
      fogRange_(guess.fogRange),
      geometry_(world_, observed.shot),
      isMapTurned_(faults_.axes == SwappedAxes::Map || faults_.axes == SwappedAxes::MapAndPosition),
      origin_(observed.shot.pose.position + conventions_.offset * world_.cellSize),
      forward_(unitVector(observed.shot.pose.heading + conventions_.turn)),
      halfWidth_(tanDegrees(conventions_.fov / 2)),
      scale_(conventions_.wallScale.value_or(
          focalLengthOf({.resolution = observed.size(), .projection = conventions_.projection},
                        conventions_.fov))),
      horizon_(observed.size().height / 2.0 + 0.5 - conventions_.sampleAt.y +
               scale_ * tanDegrees(observed.shot.pose.pitch)) {
  if (faults_.swapsPosition()) origin_ = transposed(origin_);
  if (faults_.axes == SwappedAxes::Pose) forward_ = transposed(forward_);
  start_ = world_.cellAt(isMapTurned_ ? transposed(origin_) : origin_);
  canSee_ =
      world_.contains(start_) && Geometry::groundOf(world_.tileAt(start_)) < observed.shot.pose.z;
}

double Mimic::depthOf(double distance, double cosine) const {
  const auto whole = [](double length) { return std::max(1, wholePart(length + 1e-9)); };
  if (faults_.wholeDistance == WholeDistance::BeforeFix) distance = whole(distance);
  if (faults_.fix != FisheyeFix::Never)
    distance *= faults_.fix == FisheyeFix::Twice ? cosine * cosine : cosine;
  if (faults_.wholeDistance == WholeDistance::AfterFix) distance = whole(distance);
  return std::max(distance, world_.wallHeight / 65536);
}

Mimic::WallHit Mimic::cast(int x) const {
  const double aside = (2 * (x + conventions_.sampleAt.x) / observed_.size().width - 1) *
                       (faults_.mirrorsView ? -1 : 1);
  const Vec2 local = conventions_.projection == Projection::Planar
                         ? normalized({1, aside * halfWidth_})
                         : unitVector(aside * conventions_.fov / 2);
  const Vec2 direction = forward_ * local.x + rightOf(forward_) * local.y;
  const Ray ray =
      isMapTurned_ ? Ray{transposed(origin_), transposed(direction)} : Ray{origin_, direction};

  double floorDepthPerDistance = local.x;
  if (faults_.floorFix != FisheyeFix::Once)
    floorDepthPerDistance = faults_.floorFix == FisheyeFix::Never ? 1 : local.x * local.x;
  WallHit seen{.perDepth = direction / floorDepthPerDistance / world_.cellSize};
  std::vector<Hit> scratch;
  geometry_.trace(ray, start_, kInfinity, scratch, [&](const Hit& hit) {
    if (seen.depth > 0) return 0.0;
    if (hit.entry != Entry::ThroughSide || hit.material.seeThrough) return kInfinity;
    const auto [distance, u] = conventions_.rayStep ? overshoot(hit, ray, *conventions_.rayStep)
                                                    : SidePoint{hit.steps, hit.u};
    seen = {depthOf(distance, local.x),
            distance,
            isMapTurned_ ? 1 - u : u,
            hit.base,
            hit.top,
            isMapTurned_ ? transposed(hit.face) : hit.face,
            hit.cell,
            hit.material.side,
            seen.perDepth};
    return 0.0;
  });
  return seen;
}

Mimic::Slice Mimic::slice(int x) const {
  Slice slice{cast(x)};
  const WallHit& seen = slice.hit;
  const bool isByLength = fogRange_ == FogRange::RayLength;
  slice.wallRange = isByLength ? seen.distance : seen.depth;
  if (isByLength) slice.levelRangePerDepth = length(seen.perDepth * world_.cellSize);
  if (seen.depth == 0) return slice;
  const std::size_t side = indexOf(seen.face);
  const Face source =
      conventions_.turnsNames ? opposite(faults_.textureFrom[side]) : faults_.textureFrom[side];
  const Tile& tile = world_.tileAt(seen.cell);
  const bool showsOwnFace =
      tile.structure != Structure::Open &&
      seen.texture == tile.textureOf(isMapTurned_ ? transposed(seen.face) : seen.face);
  slice.texture = &world_.textures[world_.shownAt(
      showsOwnFace ? tile.textureOf(source) : seen.texture, observed_.shot.time)];
  const int width = slice.texture->size().width;
  slice.texelColumn = texelIndex(
      roundedAs(conventions_.texelColumns, faults_.mirrors[side] ? 1 - seen.u : seen.u, width),
      width);
  if (faults_.isLate(seen.face)) ++slice.texelColumn;
  slice.fog = fogWeight(conventions_.fog, slice.wallRange, Orientation::Upright);

  const double eye = observed_.shot.pose.z;
  const double height = observed_.size().height;
  const double top = horizon_ - (seen.top - eye) * scale_ / seen.depth;
  const double bottom = horizon_ - (seen.base - eye) * scale_ / seen.depth;
  const auto rowAt = [&](double y) {
    return -wholePart(0.5 + Camera::kEdgeRounding - std::clamp(y, 0.0, height));
  };
  slice.rows = {rowAt(top), rowAt(bottom)};
  slice.isClipped = top < -1 || bottom > height + 1;

  RowMapping mapping{1 - (eye - seen.base) / world_.wallHeight,
                     seen.depth / (scale_ * world_.wallHeight)};
  if (conventions_.wallHeights == WallHeights::Whole) mapping = onWholeRows(mapping);
  if (slice.isClipped && faults_.clipping != Clipping::Right) {
    if (faults_.clipping == Clipping::Squeezed)
      mapping.vPerRow = 1.0 / std::max(1, slice.rows.count());
    mapping.vAtHorizon =
        (horizon_ - slice.rows.top - 0.5 + conventions_.sampleAt.y) * mapping.vPerRow + 1e-9;
  }
  slice.vAtHorizon = mapping.vAtHorizon;
  slice.vPerRow = mapping.vPerRow;
  return slice;
}

Mimic::Texel Mimic::texelAt(const Slice& slice, int y) const {
  if (faults_.flipsView) y = observed_.size().height - 1 - y;
  const double belowHorizon = y + 0.5 - horizon_;
  if (y < slice.rows.top || y >= slice.rows.bottom) return levelAt(slice, belowHorizon);
  const WallHit& seen = slice.hit;
  double v = slice.vAtHorizon + belowHorizon * slice.vPerRow;
  if (seen.top - seen.base > world_.wallHeight) v -= wholePart(v);
  const auto [width, height] = slice.texture->size();
  const int row = texelIndex(v, height);
  Cell place{slice.texelColumn, faults_.flips[indexOf(seen.face)] ? height - 1 - row : row};
  // In memory, the next row begins where this one ends.
  if (place.x == width) place = {0, std::min(place.y + 1, height - 1)};
  return texelOf(*slice.texture, place, facetOf(seen.face), slice.wallRange);
}

Mimic::Texel Mimic::levelAt(const Slice& slice, double belowHorizon) const {
  const Facet facet = belowHorizon >= 0 ? Facet::Floor : Facet::Ceiling;
  const double eye = observed_.shot.pose.z;
  const double depth = (facet == Facet::Floor ? eye : world_.wallHeight - eye) * scale_ /
                       std::max(std::abs(belowHorizon), Camera::kEdgeRounding);
  const Vec2 point = origin_ / world_.cellSize + slice.hit.perDepth * depth;
  const Cell cell{wholePart(point.x), wholePart(point.y)};
  const Tile& tile = world_.tileAt(isMapTurned_ ? Cell{cell.y, cell.x} : cell);
  const TextureId id = facet == Facet::Floor ? tile.floor : tile.ceiling;
  if (id == kNoTexture) return {kTransparent};
  const double range = depth * slice.levelRangePerDepth;
  const std::optional<Color>& own = conventions_.colors[facet];
  if (own && id == (facet == Facet::Floor ? world_.outside.floor : world_.outside.ceiling))
    return {*own, facet, range};

  const Texture& texture = world_.textures[world_.shownAt(id, observed_.shot.time)];
  const FloorFlips& flips = conventions_.floorFlips;
  Vec2 place = point - toVec2(cell);
  if (flips.horizontal) place.x = 1 - place.x;
  if (flips.vertical) place.y = 1 - place.y;
  if (flips.diagonal) place = transposed(place);
  return texelOf(
      texture,
      {texelIndex(place.x, texture.size().width), texelIndex(place.y, texture.size().height)},
      facet, range);
}

Color Mimic::colorOf(const Slice& slice, const Texel& texel) const {
  const double gain = conventions_.gains[texel.facet];
  const Color color = gain == 1 ? texel.color : shaded(texel.color, gain, conventions_.rounding);
  if (!conventions_.fog || texel.facet == Facet::Other) return color;
  return mix(color, conventions_.fog->color,
             isWall(texel.facet) ? slice.fog
                                 : fogWeight(conventions_.fog, texel.range, Orientation::Level));
}

Bitmap Mimic::draw() const {
  std::vector<Slice> slices(observed_.size().width);
  for (int x = 0; x < observed_.size().width; ++x) slices[x] = slice(x);
  return generateBitmap(observed_.size(),
                        [&](int x, int y) { return colorOf(slices[x], texelAt(slices[x], y)); });
}

}  // namespace gridcast::internal::fit
