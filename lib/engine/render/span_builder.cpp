#include "engine/render/span_builder.hpp"

#include <algorithm>
#include <cmath>

#include "engine/render/light_space.hpp"
#include "engine/render/rounding.hpp"
#include "engine/render/sampling.hpp"

namespace gridcast::internal {
namespace {

Span levelSpan(const LevelSweep& level) {
  return {.kind = level.kind(),
          .orientation = Orientation::Level,
          .texture = level.texture(),
          .height = level.height()};
}

}  // namespace

SpanBuilder::SpanBuilder(const Geometry& geometry, const Shot& shot, const Camera& camera,
                         SpanScratch& scratch)
    : world_(geometry.world()),
      camera_(camera),
      table_(camera.table()),
      time_(shot.time),
      isPlain_(geometry.isPlain()),
      isLit_(needsLighting(world_)),
      exposesSides_(isLit_ || world_.filter == Filter::Crisp),
      caster_(geometry, camera, scratch.caster),
      billboards_(world_, shot, camera),
      trail_(world_, camera.pose().position, scratch.trail),
      floor_(geometry, camera, trail_, SurfaceKind::Floor),
      ceiling_(geometry, camera, trail_, SurfaceKind::Ceiling),
      rows_(scratch.rows),
      caps_(scratch.caps) {}

void SpanBuilder::build(Columns section, std::span<Column> columns, std::vector<Span>& spans) {
  constexpr std::size_t kUsualSpans = std::size_t{4} * kSectionWidth;
  spans_ = std::move(spans);
  spans_.clear();
  spans_.reserve(kUsualSpans);
  for (int x = section.left; x < section.right; ++x) build(x, columns[x]);
  spans = std::move(spans_);
}

void SpanBuilder::build(int x, Column& column) {
  column_ = &column;
  caster_.look(x);
  const bool hasOwnStrip = table_.stripCount() == table_.size().width;
  ray_ = hasOwnStrip ? caster_.ray() : camera_.ray(table_.column(x));
  // Only a field of view just under 180 degrees can round this down to nothing.
  depthPerStep_ = std::max(camera_.depthAt(ray_, 1), 1e-12);
  const bool planar = table_.lens().projection == Projection::Planar;
  const Vec2 sideways = rightOf(planar ? camera_.forward() : ray_.direction);
  column_->perDepth = ray_.direction / depthPerStep_;
  column_->perColumn = sideways / (table_.focalLength() * depthPerStep_);
  column_->first = spanCount();
  addOpaque(x);
  column_->blended = spanCount();
  addBlended(x);
  column_->end = spanCount();
}

void SpanBuilder::claim(const Span& span) {
  rows_.take(span.rows, [&](Rows rows) {
    if (isPlain_ || !span.isLevel() || !extendEarlier(span, rows)) addPart(span, rows);
  });
}

void SpanBuilder::advance(LevelSweep& level, double depth) {
  level.advanceTo(depth, rows_, [&](std::span<const LevelRun> runs) {
    const Rows all{std::min(runs.front().rows.top, runs.back().rows.top),
                   std::max(runs.front().rows.bottom, runs.back().rows.bottom)};
    Span span = levelSpan(level);
    rows_.take(all, [&](Rows free) {
      for (const LevelRun& run : runs) {
        const Rows rows = intersect(run.rows, free);
        span.texture = run.texture;
        if (!rows.empty() && (isPlain_ || !extendEarlier(span, rows))) addPart(span, rows);
      }
    });
  });
}

void SpanBuilder::addPart(const Span& span, Rows rows) {
  Span& part = spans_.emplace_back(span);
  part.rows = rows;
  if (!span.isLevel()) return;
  part.texture = world_.shownAt(span.texture, time_);
  part.exposure = levelExposure_;
}

/// Each hit cuts the levels that it passes. Joining the pieces leaves fewer spans to paint.
bool SpanBuilder::extendEarlier(const Span& level, Rows rows) {
  constexpr int kLookBack = 4;
  for (int i = spanCount() - 1; i >= std::max(column_->first, spanCount() - kLookBack); --i) {
    Span& earlier = spans_[i];
    if (intersect(earlier.rows, rows).count() != 0 || !earlier.isLevel() ||
        earlier.height != level.height || earlier.kind != level.kind || earlier.id != level.id ||
        earlier.exposure.x != levelExposure_.x || earlier.exposure.y != levelExposure_.y ||
        earlier.texture != world_.shownAt(level.texture, time_))
      continue;
    earlier.rows = {std::min(earlier.rows.top, rows.top),
                    std::max(earlier.rows.bottom, rows.bottom)};
    return true;
  }
  return false;
}

void SpanBuilder::addOpaque(int x) {
  floor_.begin();
  ceiling_.begin();
  if (floor_.varies() || ceiling_.varies()) {
    trail_.begin(ray_, depthPerStep_);
  } else if (!caster_.hits().empty() && isClosedBy(caster_.hits().front())) {
    return addClosedColumn(caster_.hits().front());
  }
  rows_.reset({0, table_.size().height});
  caps_.clear();
  for (const Hit& hit : caster_.hits()) {
    if (hit.material.seeThrough) continue;
    addHit(hit);
    if (rows_.empty()) return;
  }
  if (isLit_) levelExposure_ = exposureAlong(column_->perDepth);
  advanceTo(kInfinity);
  if (world_.hasSky()) claim(skySpan(x));
  // In a wide strip, two sides that close the view between them may be drawn a little apart.
  if (!rows_.empty()) {
    Span last = spans_.back();
    last.rows = {0, table_.size().height};
    claim(last);
  }
}

/// Whether a first hit is on an opaque side that runs from the floor, past the eye, to the ceiling.
bool SpanBuilder::isClosedBy(const Hit& hit) const {
  return isPlain_ && !world_.hasSky() && !hit.material.seeThrough &&
         hit.entry == Entry::ThroughSide && hit.base == floor_.height() &&
         hit.top == ceiling_.height() && hit.base < camera_.pose().z && camera_.pose().z < hit.top;
}

/// The commonest column, in which no surface competes with another for rows.
[[gnu::flatten]] void SpanBuilder::addClosedColumn(const Hit& wall) {
  const Span side = sideSpan(wall, meet(wall));
  const auto add = [this](const Span& span, Rows rows) {
    if (!rows.empty()) addPart(span, rows);
  };
  add(levelSpan(ceiling_), {0, side.rows.top});
  add(levelSpan(floor_), {side.rows.bottom, table_.size().height});
  add(side, side.rows);
}

/// Gives the hit as this column draws it, and sets the exposure of the levels that lead up to it.
DrawnHit SpanBuilder::meet(const Hit& hit) {
  const DrawnHit drawn = caster_.drawn(hit);
  // Levels are lit along the ray that found the hit, and no further, even if a strip draws them so.
  if (isLit_) {
    const double perDepth = 1 / std::max(camera_.depthAt(caster_.ray(), 1), 1e-12);
    const double trueShare =
        std::min(1.0, camera_.drawnDepthAt(caster_.ray(), hit.steps) / drawn.depth);
    levelExposure_ = exposureAlong(caster_.ray().direction * (perDepth * trueShare));
  }
  return drawn;
}

/// Flattened, so that spans are made in place: copying one just written stalls the processor.
[[gnu::flatten]] void SpanBuilder::addHit(const Hit& hit) {
  const DrawnHit drawn = meet(hit);
  // A strip may draw a side further off than it is. The tops that lead up to it must still meet it.
  for (Cap& cap : caps_) {
    if (cap.exitSteps >= hit.steps) cap.exitDepth = std::max(cap.exitDepth, drawn.depth);
  }
  advanceTo(drawn.depth);
  if (hit.entry != Entry::AtOrigin) claim(sideSpan(hit, drawn));
  if (hit.part == Part::FloorStep) floor_.stepTo(hit.top, drawn.depth);
  if (hit.part == Part::CeilingStep) ceiling_.stepTo(hit.base, drawn.depth);
  if (hit.exit > hit.steps) openCap(hit, drawn.depth);
}

void SpanBuilder::openCap(const Hit& hit, double depth) {
  const double eye = camera_.pose().z;
  const bool showsTop = hit.top < eye;
  const Material& material = hit.material;
  const TextureId texture = showsTop         ? material.top
                            : hit.base > eye ? material.underside
                                             : kNoTexture;
  if (texture == kNoTexture) return;
  const double height = showsTop ? hit.top : hit.base;
  const SurfaceKind kind = showsTop ? SurfaceKind::Wall : material.undersideKind;
  Cap cap{
      {.kind = kind,
       .orientation = Orientation::Level,
       .texture = texture,
       .id = kind == SurfaceKind::Wall ? world_.idOf(hit.cell) : -1,
       .height = height},
      hit.entry == Entry::AtOrigin ? camera_.nearestRowOf(height) : camera_.rowAt(height, depth),
      hit.layer,
      hit.exit,
      camera_.drawnDepthAt(caster_.ray(), hit.exit)};
  if (isPlain_) {
    // Nothing but a roof can come between the eye and this top, so it need not wait.
    advance(ceiling_, cap.exitDepth);
    cap.span.rows = {camera_.rowAt(height, cap.exitDepth), cap.edge};
    return claim(cap.span);
  }
  const auto isBehind = [&](const Cap& other) {
    if (other.span.height == height) return other.layer < hit.layer && other.exitSteps > hit.steps;
    return std::abs(other.span.height - eye) > std::abs(height - eye);
  };
  caps_.insert(std::find_if(caps_.begin(), caps_.end(), isBehind), cap);
}

void SpanBuilder::advanceTo(double depth) {
  while (!caps_.empty()) {
    const double exit =
        std::min_element(caps_.begin(), caps_.end(), [](const Cap& a, const Cap& b) {
          return a.exitDepth < b.exitDepth;
        })->exitDepth;
    if (exit > depth) break;
    followLevelsTo(exit);
    std::erase_if(caps_, [exit](const Cap& cap) { return cap.exitDepth == exit; });
  }
  followLevelsTo(depth);
}

/// No level begins or ends on the way, so a line of sight first meets the one nearest to the eye.
void SpanBuilder::followLevelsTo(double depth) {
  const double eye = camera_.pose().z;
  for (Cap& cap : caps_) {
    const double height = cap.span.height;
    if (std::abs(height - eye) > std::abs(ceiling_.height() - eye)) advance(ceiling_, depth);
    const int row = camera_.rowAt(height, depth);
    cap.span.rows = camera_.rowsOutwards(height, cap.edge, row);
    if (cap.span.rows.empty()) continue;
    cap.edge = row;
    claim(cap.span);
  }
  advance(ceiling_, depth);
  advance(floor_, depth);
}

void SpanBuilder::addBlended(int x) {
  const std::span<const Hit> hits = caster_.hits();
  if (billboards_.empty() && hits.size() == 1 && !hits.front().material.seeThrough) return;
  auto wall = hits.rbegin();
  const auto addWallsBeyond = [&](double depth) {
    for (; wall != hits.rend(); ++wall) {
      if (!wall->material.seeThrough || wall->entry != Entry::ThroughSide) continue;
      const DrawnHit drawn = caster_.drawn(*wall);
      if (drawn.depth < depth) return;
      addSeeThrough(*wall, drawn);
    }
  };
  for (const BillboardHit& crossed : billboards_.hitsOn(x, ray_)) {
    const double depth = camera_.drawnDepthAt(ray_, crossed.steps);
    addWallsBeyond(depth);
    const Span sprite = spriteSpan(*crossed.billboard, crossed.u, depth);
    rows_.reset(sprite.rows);
    addWhereInFront(sprite);
  }
  addWallsBeyond(0);
}

void SpanBuilder::addSeeThrough(const Hit& hit, const DrawnHit& drawn) {
  Span span = sideSpan(hit, drawn);
  rows_.reset(span.rows);
  // Depth cannot tell whether it lies over or under an opaque side that coincides with it.
  for (const Hit& other : isPlain_ ? std::span<const Hit>() : caster_.hitsAround(hit)) {
    if (other.material.seeThrough || !coincide(hit, other)) continue;
    const double depth = caster_.drawn(other).depth;
    span.depth = std::min(span.depth, depth);
    if (other.cell == hit.cell && other.layer > hit.layer)
      rows_.take({camera_.rowAt(other.top, depth), camera_.rowAt(other.base, depth)},
                 [](Rows /*hidden*/) {});
  }
  addWhereInFront(span);
}

/// Adds a blended span in those of `rows_` where nothing opaque is nearer.
void SpanBuilder::addWhereInFront(const Span& span) {
  for (int i = column_->first; i < column_->blended && !rows_.empty(); ++i) {
    const Span& opaque = spans_[i];
    Rows nearer = opaque.rows;
    if (opaque.isLevel()) {
      const int row = camera_.rowAt(opaque.height, span.depth);
      const bool below = opaque.height < camera_.pose().z;
      nearer = intersect(nearer, below ? Rows{row, nearer.bottom} : Rows{nearer.top, row});
    } else if (opaque.depth >= span.depth) {
      continue;
    }
    rows_.take(nearer, [](Rows /*hidden*/) {});
  }
  for (const Rows rows : rows_.runs()) addPart(span, rows);
}

/// An upright surface from `base` to `top`, whose texture repeats upwards from `textureBase`.
Span SpanBuilder::upright(double depth, double base, double top, double textureBase,
                          double textureHeight) const {
  return {.rows = {camera_.rowAt(top, depth), camera_.rowAt(base, depth)},
          .mapping = {.vAtHorizon = toFloat(1 - (camera_.pose().z - textureBase) / textureHeight),
                      .vPerRow = toFloat(depth / (camera_.scale() * textureHeight)),
                      .vAtTop = toFloat(1 - (top - textureBase) / textureHeight)},
          .depth = depth};
}

/// Sets the texture, and its footprint on a surface that is `width` wide and faces `normal`.
void SpanBuilder::setTexture(Span& span, TextureId texture, double u, Vec2 normal,
                             double width) const {
  span.texture = world_.shownAt(texture, time_);
  span.mapping.u = toFloat(u);
  if (world_.filter == Filter::Nearest) return;
  const double slant = std::max(std::abs(dot(ray_.direction, normal)), 1e-12);
  // The surface is depth / depthPerStep steps away. There, neighbouring rays are steps / focal
  // length apart, or 1 / slant times that along the surface, on which `width` is one unit of u.
  const double uPerColumn = span.depth / (depthPerStep_ * table_.focalLength() * slant * width);
  setFootprint(span, uPerColumn);
}

void SpanBuilder::setFootprint(Span& span, double uPerColumn) const {
  const Size size = world_.textures[span.texture].size();
  const double down = static_cast<double>(span.mapping.vPerRow) * size.height;
  if (world_.filter == Filter::Anisotropic || world_.filter == Filter::Crisp) {
    span.mapping.footprint = toFloat(down);
    span.mapping.uPerColumn = toFloat(uPerColumn);
  } else {
    span.mapping.footprint = toFloat(std::max(uPerColumn * size.width, down));
  }
}

Span SpanBuilder::sideSpan(const Hit& hit, const DrawnHit& drawn) const {
  Span span = upright(drawn.depth, hit.base, hit.top, hit.textureBase, world_.wallHeight);
  if (table_.lens().wallHeights == WallHeights::Whole) {
    const RowMapping whole =
        onWholeRows({1 - (camera_.pose().z - hit.textureBase) / world_.wallHeight,
                     drawn.depth / (camera_.scale() * world_.wallHeight)});
    span.mapping.vAtHorizon = toFloat(whole.vAtHorizon);
    span.mapping.vPerRow = toFloat(whole.vPerRow);
  }
  span.kind = hit.material.kind;
  span.face = hit.face;
  span.id = world_.idOf(hit.cell);
  setTexture(span, hit.material.side, drawn.u, hit.normal, hit.textureWidth);
  if (const TexelColumns rule = table_.lens().texelColumns; rule != TexelColumns::Down)
    span.mapping.u = toFloat(roundedAs(rule, drawn.u, world_.textures[span.texture].size().width));
  if (exposesSides_) {
    span.exposure =
        exposureAlong((hit.point - camera_.pose().position) / LightSpace::unitOf(world_));
    span.exposure.normalX = static_cast<float>(hit.normal.x);
    span.exposure.normalY = static_cast<float>(hit.normal.y);
    span.exposure.shade = hit.material.shade;
  }
  return span;
}

Span SpanBuilder::spriteSpan(const Billboard& billboard, double u, double depth) const {
  const Sprite& sprite = world_.sprites[billboard.index];
  Span span = upright(depth, billboard.z, billboard.z + sprite.height, billboard.z, sprite.height);
  span.kind = SurfaceKind::Sprite;
  span.id = billboard.index;
  span.mapping.vAtTop = 0;
  setTexture(span, billboard.texture, u, billboard.normal, sprite.width);
  return span;
}

/// The sky is a cylinder from the horizon to 45 degrees up, which begins and ends in the east.
Span SpanBuilder::skySpan(int x) const {
  const double u = wrapDegrees(camera_.pose().heading + table_.column(x).angle) / 360;
  const double vPerRow = depthPerStep_ / (ray_.length * camera_.scale());
  Span span{.rows = {0, table_.size().height},
            .texture = world_.shownAt(world_.sky, time_),
            .mapping = {.u = toFloat(u), .vAtHorizon = 1, .vPerRow = toFloat(vPerRow)},
            .depth = kInfinity};
  const double radiansPerColumn = 1 / (table_.focalLength() * ray_.length * ray_.length);
  setFootprint(span, radiansPerColumn / (2 * std::numbers::pi));
  return span;
}

}  // namespace gridcast::internal
