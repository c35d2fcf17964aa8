#pragma once

#include <algorithm>
#include <cmath>

#include "engine/render/billboards.hpp"
#include "engine/render/caster.hpp"
#include "engine/render/light_space.hpp"
#include "engine/render/rounding.hpp"
#include "engine/render/sampling.hpp"

namespace gridcast::internal {

/// Maps the textures of walls, sprites and the sky onto a column, before anything hides them.
class UprightSpans {
 public:
  UprightSpans(const World& world, const Camera& camera, double time)
      : world_(world),
        camera_(camera),
        table_(camera.table()),
        time_(time),
        exposesSides_(needsLighting(world) || world.filter == Filter::Crisp) {}

  /// With the column's own ray, even in a wide strip.
  void beginColumn(const ViewRay& ray, double depthPerStep) {
    ray_ = ray;
    depthPerStep_ = depthPerStep;
  }

  [[nodiscard]] Span side(const Hit& hit, const DrawnHit& drawn) const {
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
      span.mapping.u =
          toFloat(roundedAs(rule, drawn.u, world_.textures[span.texture].size().width));
    if (exposesSides_) {
      span.exposure =
          exposureAlong((hit.point - camera_.pose().position) / LightSpace::unitOf(world_));
      span.exposure.normalX = static_cast<float>(hit.normal.x);
      span.exposure.normalY = static_cast<float>(hit.normal.y);
      span.exposure.shade = hit.material.shade;
    }
    return span;
  }

  [[nodiscard]] Span sprite(const Billboard& billboard, double u, double depth) const {
    const Sprite& shown = world_.sprites[billboard.index];
    Span span = upright(depth, billboard.z, billboard.z + shown.height, billboard.z, shown.height);
    span.kind = SurfaceKind::Sprite;
    span.id = billboard.index;
    span.mapping.vAtTop = 0;
    setTexture(span, billboard.texture, u, billboard.normal, shown.width);
    return span;
  }

  /// The sky is a cylinder from the horizon to 45 degrees up, which begins and ends in the east.
  [[nodiscard]] Span sky(int x) const {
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

 private:
  /// An upright surface from `base` to `top`, whose texture repeats upwards from `textureBase`.
  [[nodiscard]] Span upright(double depth, double base, double top, double textureBase,
                             double textureHeight) const {
    return {.rows = {camera_.rowAt(top, depth), camera_.rowAt(base, depth)},
            .mapping = {.vAtHorizon = toFloat(1 - (camera_.pose().z - textureBase) / textureHeight),
                        .vPerRow = toFloat(depth / (camera_.scale() * textureHeight)),
                        .vAtTop = toFloat(1 - (top - textureBase) / textureHeight)},
            .depth = depth};
  }

  /// Sets the texture, and its footprint on a surface that is `width` wide and faces `normal`.
  void setTexture(Span& span, TextureId texture, double u, Vec2 normal, double width) const {
    span.texture = world_.shownAt(texture, time_);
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
    const double down = static_cast<double>(span.mapping.vPerRow) * size.height;
    if (world_.filter == Filter::Anisotropic || world_.filter == Filter::Crisp) {
      span.mapping.footprint = toFloat(down);
      span.mapping.uPerColumn = toFloat(uPerColumn);
    } else {
      span.mapping.footprint = toFloat(std::max(uPerColumn * size.width, down));
    }
  }

  const World& world_;
  const Camera& camera_;
  const RayTable& table_;
  double time_;
  bool exposesSides_;
  ViewRay ray_;
  double depthPerStep_ = 1;
};

}  // namespace gridcast::internal
