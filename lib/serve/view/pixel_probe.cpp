#include "serve/view/pixel_probe.hpp"

#include "base/json/values.hpp"
#include "engine/render/frame.hpp"
#include "engine/render/probe.hpp"
#include "engine/render/reference_painter.hpp"

namespace gridcast::internal {
namespace {

/// The nearest that is at least half opaque there, as for depth and labels.
const Span& spanAt(const Frame& frame, Cell pixel) {
  constexpr int kHalfOpaque = 128;
  const auto covers = [&](const Span& span) {
    return pixel.y >= span.rows.top && pixel.y < span.rows.bottom;
  };
  const auto opaque = frame.opaqueSpans(pixel.x);
  const Span* nearest = &*std::find_if(opaque.begin(), opaque.end(), covers);
  for (const Span& span : frame.blendedSpans(pixel.x)) {
    if (covers(span) && reference::texelOf(frame, span, pixel.x, pixel.y).a >= kHalfOpaque)
      nearest = &span;
  }
  return *nearest;
}

/// A cell may have several solids with such a face, so the depth decides among them.
std::optional<ProbeHit> hitOf(const Span& span, const ProbedColumn& column, const World& world) {
  std::optional<ProbeHit> best;
  const auto gapTo = [&](const ProbeHit& hit) { return std::abs(hit.depth - span.depth); };
  for (const ProbeHit& hit : span.kind == SurfaceKind::Sprite ? column.sprites : column.walls) {
    const bool isOfSpan = span.kind == SurfaceKind::Sprite
                              ? hit.sprite == span.id
                              : world.idOf(hit.cell) == span.id && hit.face == span.face;
    if (isOfSpan && (!best || gapTo(hit) < gapTo(*best))) best = hit;
  }
  return best;
}

void addUpright(Json& json, const ProbeHit& hit, const World& world) {
  if (hit.kind == SurfaceKind::Sprite) {
    json.add("sprite", hit.sprite).add("name", world.sprites[hit.sprite].name);
  } else {
    json.add("cell", toJson(hit.cell)).add("face", nameOf(hit.face));
  }
  json.add("point", toJson(hit.point)).add("distance", hit.distance).add("u", hit.u);
}

void addLevel(Json& json, const Span& span, const Frame& frame, Cell pixel) {
  const Camera& camera = frame.camera();
  const double depth = (camera.pose().z - span.height) * camera.scale() /
                       (camera.belowHorizon(pixel.y) + Camera::kEdgeRounding);
  if (!std::isfinite(depth)) return;
  const Vec2 way = frame.column(pixel.x).perDepth * std::abs(depth);
  const Vec2 point = camera.pose().position + way;
  const World& world = frame.world();
  // A wall keeps the name of its own cell, even where it has been pushed.
  const bool isOfWall = span.kind == SurfaceKind::Wall && span.id >= 0;
  const Cell cell = isOfWall ? world.cellOf(span.id) : world.cellAt(point);
  if (world.contains(cell)) json.add("cell", toJson(cell));
  if (isOfWall) json.add("face", span.height < camera.pose().z ? "top" : "bottom");
  json.add("point", toJson(point)).add("distance", length(way)).add("z", span.height);
}

/// Null for a plain colour.
Json textureNameOf(const Span& span, const Scene& scene) {
  for (const TextureSource& source : scene.textureSources) {
    if (hasItem(source.textures, span.texture)) return source.label;
  }
  return {};
}

}  // namespace

Json probePixel(const Scene& scene, const Shot& shot, Cell pixel) {
  const RayTable table(scene.lens.singleSampled(), shot.fov);
  const Frame frame(scene.world, table, shot, Threads(1));
  const Span& span = spanAt(frame, pixel);
  Json json = Json::object({{"pixel", toJson(pixel)},
                            {"kind", nameOf(span.kind)},
                            {"texture", textureNameOf(span, scene)}});
  if (span.kind == SurfaceKind::Sky) return json;
  if (span.isLevel()) {
    addLevel(json, span, frame, pixel);
  } else if (const auto hit =
                 hitOf(span, probe(scene.world, scene.lens, shot)[pixel.x], scene.world)) {
    addUpright(json, *hit, scene.world);
  }
  return json;
}

}  // namespace gridcast::internal
