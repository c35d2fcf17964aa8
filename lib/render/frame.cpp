#include "render/frame.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>
#include <memory>

#include "render/billboards.hpp"
#include "render/caster.hpp"
#include "render/level_sweep.hpp"
#include "render/sampling.hpp"

namespace gridcast::internal {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// Turns hits into spans, column by column. Opaque surfaces claim rows from near to far. Blended
/// ones are then cut to where they lie in front of those.
class SpanBuilder {
 public:
  SpanBuilder(const World& world, const Shot& shot, const Camera& camera)
      : world_(world),
        camera_(camera),
        table_(camera.table()),
        geometry_(world, shot.doors),
        caster_(geometry_, camera),
        billboards_(world, shot, camera),
        floor_(geometry_, camera, SurfaceKind::Floor),
        ceiling_(geometry_, camera, SurfaceKind::Ceiling) {}

  /// Sections must come from left to right.
  void build(Columns section, std::span<Column> columns, std::vector<Span>& spans) {
    constexpr std::size_t kUsualSpans = std::size_t{4} * kSectionWidth;
    spans_ = std::move(spans);
    spans_.clear();
    spans_.reserve(kUsualSpans);
    for (int x = section.left; x < section.right; ++x) columns[x] = build(x);
    spans = std::move(spans_);
  }

 private:
  Column build(int x) {
    caster_.look(x);
    const bool hasOwnStrip = table_.stripCount() == table_.size().width;
    ray_ = hasOwnStrip ? caster_.ray() : camera_.ray(table_.column(x));
    // Only a field of view a hair under 180 degrees can round this down to nothing.
    depthPerStep_ = std::max(camera_.depthAt(ray_, 1), 1e-12);
    const bool planar = table_.lens().projection == Projection::Planar;
    const Vec2 sideways = rightOf(planar ? camera_.forward() : ray_.direction);
    column_.perDepth = ray_.direction / depthPerStep_;
    column_.perColumn = sideways / (table_.focalLength() * depthPerStep_);
    column_.first = spanCount();
    addOpaque(x);
    column_.blended = spanCount();
    addBlended(x);
    column_.end = spanCount();
    return column_;
  }

  [[nodiscard]] int spanCount() const { return static_cast<int>(spans_.size()); }

  void addPart(const Span& span, Rows rows) {
    spans_.push_back(span);
    spans_.back().rows = rows;
  }

  void addOpaque(int x) {
    const auto claim = [this](const Span& span) {
      rows_.take(span.rows, [&](Rows rows) { addPart(span, rows); });
    };
    rows_.reset({0, table_.size().height});
    floor_.begin(ray_, depthPerStep_);
    ceiling_.begin(ray_, depthPerStep_);
    for (const Hit& hit : caster_.hits()) {
      if (hit.material.seeThrough) continue;
      const Sight sight = caster_.sight(hit);
      ceiling_.advanceTo(sight.depth, rows_, claim);
      floor_.advanceTo(sight.depth, rows_, claim);
      if (hit.entry != Entry::AtOrigin) claim(sideSpan(hit, sight));
      if (hit.top < camera_.pose().z && hit.exit > hit.steps) {
        const double exitDepth = camera_.drawnDepthAt(caster_.ray(), hit.exit);
        ceiling_.advanceTo(exitDepth, rows_, claim);
        claim(topSpan(hit, sight.depth, exitDepth));
      }
      if (rows_.empty()) return;
    }
    ceiling_.advanceTo(kInfinity, rows_, claim);
    floor_.advanceTo(kInfinity, rows_, claim);
    if (world_.sky != kNoTexture) claim(skySpan(x));
  }

  void addBlended(int x) {
    const std::span<const Hit> hits = caster_.hits();
    auto wall = hits.rbegin();
    const auto addWallsBeyond = [&](double depth) {
      for (; wall != hits.rend(); ++wall) {
        if (!wall->material.seeThrough || wall->entry != Entry::ThroughSide) continue;
        const Sight sight = caster_.sight(*wall);
        if (sight.depth < depth) return;
        addWhereInFront(sideSpan(*wall, sight));
      }
    };
    for (const Meeting& meeting : billboards_.meet(x, ray_)) {
      const double depth = camera_.drawnDepthAt(ray_, meeting.steps);
      addWallsBeyond(depth);
      addWhereInFront(spriteSpan(*meeting.billboard, meeting.u, depth));
    }
    addWallsBeyond(0);
  }

  void addWhereInFront(const Span& span) {
    rows_.reset(span.rows);
    for (int i = column_.first; i < column_.blended && !rows_.empty(); ++i) {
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

  /// An upright surface from `base` to `top`, on which the texture is `textureHeight` high.
  [[nodiscard]] Span upright(double depth, double base, double top, double textureHeight) const {
    return {.rows = {camera_.rowAt(top, depth), camera_.rowAt(base, depth)},
            .mapping = {.vAtHorizon = toFloat(1 - (camera_.pose().z - base) / textureHeight),
                        .vPerRow = toFloat(depth / (camera_.scale() * textureHeight)),
                        .vAtTop = toFloat(1 - (top - base) / textureHeight)},
            .depth = depth};
  }

  /// Sets the texture, and its footprint on a surface that is `width` wide and faces `normal`.
  void dress(Span& span, TextureId texture, double u, Vec2 normal, double width) const {
    span.texture = texture;
    span.mapping.u = toFloat(u);
    if (world_.filter == Filter::Nearest) return;
    const double slant = std::max(std::abs(dot(ray_.direction, normal)), 1e-12);
    // The surface is depth / depthPerStep steps away. There, neighbouring rays are steps / focal
    // length apart, or 1 / slant times that along the surface, on which `width` is one unit of u.
    const double uPerColumn = span.depth / (depthPerStep_ * table_.focalLength() * slant * width);
    setFootprint(span, uPerColumn);
  }

  void setFootprint(Span& span, double uPerColumn) const {
    const Size size = world_.textures[span.texture].size();
    const auto vPerRow = static_cast<double>(span.mapping.vPerRow);
    span.mapping.footprint = toFloat(std::max(uPerColumn * size.width, vPerRow * size.height));
  }

  [[nodiscard]] Span sideSpan(const Hit& hit, const Sight& sight) const {
    Span span = upright(sight.depth, hit.base, hit.top, world_.wallHeight);
    span.kind = hit.material.kind;
    span.face = hit.face;
    span.id = world_.idOf(hit.cell);
    dress(span, hit.material.side, sight.u, hit.normal, hit.textureWidth);
    return span;
  }

  [[nodiscard]] Span topSpan(const Hit& hit, double depth, double exitDepth) const {
    const double height = hit.top;
    const int nearEdge =
        hit.entry == Entry::AtOrigin ? table_.size().height : camera_.rowAt(height, depth);
    return {.rows = {camera_.rowAt(height, exitDepth), nearEdge},
            .kind = SurfaceKind::Wall,
            .stance = Stance::Level,
            .texture = hit.material.top,
            .id = world_.idOf(hit.cell),
            .height = height};
  }

  [[nodiscard]] Span spriteSpan(const Billboard& billboard, double u, double depth) const {
    const Sprite& sprite = world_.sprites[billboard.index];
    Span span = upright(depth, billboard.z, billboard.z + sprite.height, sprite.height);
    span.kind = SurfaceKind::Sprite;
    span.id = billboard.index;
    span.mapping.vAtTop = 0;
    dress(span, sprite.texture, u, billboard.normal, sprite.width);
    return span;
  }

  /// The sky is a cylinder from the horizon to 45 degrees up, which begins and ends in the east.
  [[nodiscard]] Span skySpan(int x) const {
    const double u = wrapDegrees(camera_.pose().heading + table_.column(x).angle) / 360;
    const double vPerRow = depthPerStep_ / (ray_.length * camera_.scale());
    Span span{.rows = {0, table_.size().height},
              .texture = world_.sky,
              .mapping = {.u = toFloat(u), .vAtHorizon = 1, .vPerRow = toFloat(vPerRow)},
              .depth = kInfinity};
    const double radiansPerColumn = 1 / (table_.focalLength() * ray_.length * ray_.length);
    setFootprint(span, radiansPerColumn / (2 * std::numbers::pi));
    return span;
  }

  const World& world_;
  const Camera& camera_;
  const RayTable& table_;
  Geometry geometry_;
  Caster caster_;
  Billboards billboards_;
  LevelSweep floor_;
  LevelSweep ceiling_;

  std::vector<Span> spans_;  ///< Of the section in hand.

  // The column in hand. The ray is its own, even in a wide strip.
  Column column_;
  ViewRay ray_;
  double depthPerStep_ = 1;
  RowSet rows_;
};

[[maybe_unused]] bool coverEachRowOnce(std::span<const Span> spans, int height) {
  std::vector<int> covers(height);
  for (const Span& span : spans) {
    for (int row = span.rows.top; row < span.rows.bottom; ++row) ++covers.at(row);
  }
  return std::count(covers.begin(), covers.end(), 1) == height;
}

/// Wide strips interpolate each wall's depth on its own, which can put two of them out of order.
[[maybe_unused]] bool runFromFarToNear(std::span<const Span> spans, const RayTable& table) {
  constexpr double kRounding = 1 + 1e-9;
  return table.stripCount() < table.size().width ||
         std::is_sorted(spans.begin(), spans.end(),
                        [](const Span& a, const Span& b) { return a.depth > b.depth * kRounding; });
}

}  // namespace

Frame::Frame(const World& world, const RayTable& table, const Shot& shot, const Threads& threads)
    : world_(&world), camera_(table, shot.pose, world.wallHeight) {
  recast(table, shot, threads);
}

void Frame::recast(const RayTable& table, const Shot& shot, const Threads& threads) {
  camera_ = Camera(table, shot.pose, world_->wallHeight);
  columns_.resize(size().width);
  sections_.resize((size().width + kSectionWidth - 1) / kSectionWidth);
  std::vector<std::unique_ptr<SpanBuilder>> builders(threads.count());
  threads.forEach(sectionCount(), [&](int i, int worker) {
    if (!builders[worker]) builders[worker] = std::make_unique<SpanBuilder>(*world_, shot, camera_);
    builders[worker]->build(section(i), columns_, sections_[i]);
  });
  for (int x = 0; x < size().width; ++x) {
    assert(coverEachRowOnce(opaqueSpans(x), size().height));
    assert(runFromFarToNear(blendedSpans(x), table));
  }
}

}  // namespace gridcast::internal
