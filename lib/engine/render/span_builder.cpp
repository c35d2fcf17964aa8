#include "engine/render/span_builder.hpp"

#include <algorithm>
#include <cmath>

#include "engine/render/light_space.hpp"

namespace gridcast::internal {
namespace {

/// Fewer runs are quicker as a span each.
constexpr std::size_t kLeastTiledRuns = 5;

Rows rowsOf(std::span<const LevelRun> runs) {
  return {std::min(runs.front().top, runs.back().top),
          std::max(runs.front().bottom, runs.back().bottom)};
}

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
      caster_(geometry, camera, scratch.caster),
      billboards_(world_, shot, camera),
      upright_(world_, camera, shot.time),
      trail_(world_, camera.pose().position, scratch.trail),
      floor_(geometry, camera, trail_, SurfaceKind::Floor),
      ceiling_(geometry, camera, trail_, SurfaceKind::Ceiling),
      rows_(scratch.rows),
      caps_(scratch.caps) {}

void SpanBuilder::build(Columns section, std::span<Column> columns, SectionSpans& out) {
  constexpr std::size_t kUsualSpans = std::size_t{4} * kSectionWidth;
  spans_ = std::move(out.spans);
  runs_ = std::move(out.runs);
  runs_.clear();
  spans_.clear();
  spans_.reserve(kUsualSpans);
  for (int x = section.left; x < section.right; ++x) build(x, columns[x]);
  out = {std::move(spans_), std::move(runs_)};
}

void SpanBuilder::build(int x, Column& column) {
  column_ = &column;
  caster_.look(x);
  const bool hasOwnStrip = table_.stripCount() == table_.size().width;
  ray_ = hasOwnStrip ? caster_.ray() : camera_.ray(table_.column(x));
  // Only a field of view just under 180 degrees can round this down to nothing.
  depthPerStep_ = std::max(camera_.depthAt(ray_, 1), 1e-12);
  upright_.beginColumn(ray_, depthPerStep_);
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
  rows_.take(span.rows, [&](Rows rows) { addOrJoin(span, rows); });
}

void SpanBuilder::advance(LevelSweep& level, double depth) {
  level.advanceTo(depth, rows_, [&](std::span<const LevelRun> runs) {
    Span span = levelSpan(level);
    rows_.take(rowsOf(runs), [&](Rows free) {
      if (runs.size() >= kLeastTiledRuns) return addTiled(span, runs, free);
      for (const LevelRun& run : runs) {
        const Rows rows = intersect({run.top, run.bottom}, free);
        span.texture = run.texture;
        if (!rows.empty()) addOrJoin(span, rows);
      }
    });
  });
}

void SpanBuilder::addTiled(Span level, std::span<const LevelRun> runs, Rows rows) {
  const std::size_t first = runs_.size();
  if (rows.count() == rowsOf(runs).count() && world_.animations.empty()) {
    runs_.insert(runs_.end(), runs.begin(), runs.end());
  } else {
    for (const LevelRun& run : runs) {
      const Rows shown = intersect({run.top, run.bottom}, rows);
      if (!shown.empty())
        runs_.push_back({shown.top, shown.bottom, world_.shownAt(run.texture, time_)});
    }
  }
  level.rows = rows;
  level.texture = kNoTexture;
  level.exposure = levelExposure_;
  level.firstRun = static_cast<int>(first);
  level.runCount = static_cast<std::uint8_t>(runs_.size() - first);
  spans_.push_back(level);
}

void SpanBuilder::addOrJoin(const Span& span, Rows rows) {
  if (isPlain_ || !span.isLevel() || !extendEarlier(span, rows)) addPart(span, rows);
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
  if (world_.hasSky()) claim(upright_.sky(x));
  // In a wide strip, two sides that close the view between them may be drawn a little apart.
  if (!rows_.empty()) {
    Span last = spans_.back().isTiled() ? spans_.back().part(runs_.back()) : spans_.back();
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
  const Span side = upright_.side(wall, meet(wall));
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
  if (hit.entry != Entry::AtOrigin) claim(upright_.side(hit, drawn));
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
    const Span sprite = upright_.sprite(*crossed.billboard, crossed.u, depth);
    rows_.reset(sprite.rows);
    addWhereInFront(sprite);
  }
  addWallsBeyond(0);
}

void SpanBuilder::addSeeThrough(const Hit& hit, const DrawnHit& drawn) {
  Span span = upright_.side(hit, drawn);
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

}  // namespace gridcast::internal
