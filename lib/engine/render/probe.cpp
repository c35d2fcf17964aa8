#include "engine/render/probe.hpp"

#include <cmath>

#include "engine/render/billboards.hpp"
#include "engine/render/caster.hpp"
#include "engine/render/frame.hpp"

namespace gridcast::internal {
namespace {

ProbeHit hitAt(const Camera& camera, const ViewRay& ray, double steps) {
  return {
      .point = ray.at(steps), .distance = steps * ray.length, .depth = camera.depthAt(ray, steps)};
}

std::vector<ProbeHit> wallsOf(const Caster& caster, const Camera& camera) {
  std::vector<ProbeHit> walls;
  for (const Hit& hit : caster.hits()) {
    if (hit.entry != Entry::ThroughSide) continue;
    const DrawnHit drawn = caster.drawn(hit);
    ProbeHit& wall = walls.emplace_back(hitAt(camera, caster.ray(), hit.steps));
    wall.kind = hit.material.kind;
    wall.cell = hit.cell;
    wall.face = hit.face;
    wall.seeThrough = hit.material.seeThrough;
    wall.point = hit.point;
    wall.u = drawn.u;
    wall.height = (hit.top - hit.base) * camera.scale() / drawn.depth;
  }
  return walls;
}

std::vector<ProbeHit> spritesOf(const Frame& frame, Billboards& billboards, int x) {
  const Camera& camera = frame.camera();
  const ViewRay ray = camera.ray(camera.table().column(x));
  const auto spans = frame.blendedSpans(x);
  std::vector<ProbeHit> sprites;
  auto crossed = billboards.hitsOn(x, ray).rbegin();
  for (auto span = spans.rbegin(); span != spans.rend(); ++span) {
    if (span->kind != SurfaceKind::Sprite) continue;
    if (!sprites.empty() && sprites.back().sprite == span->id) continue;
    while (crossed->billboard->index != span->id) ++crossed;  // Both lists are in order of depth.
    ProbeHit& sprite = sprites.emplace_back(hitAt(camera, ray, crossed->steps));
    sprite.kind = SurfaceKind::Sprite;
    sprite.sprite = span->id;
    sprite.u = crossed->u;
    sprite.height = frame.world().sprites[span->id].height * camera.scale() / span->depth;
  }
  return sprites;
}

}  // namespace

std::vector<ProbedColumn> probe(const World& world, const Lens& lens, const Shot& shot) {
  const RayTable table(lens.singleSampled(), shot.fov);
  const Frame frame(world, table, shot, Threads(1));
  Caster::Scratch scratch;
  Caster caster({world, shot}, frame.camera(), scratch);
  Billboards billboards(world, shot, frame.camera());
  std::vector<ProbedColumn> columns;
  for (int x = 0; x < table.size().width; ++x) {
    caster.look(x);
    columns.push_back({wrapDegrees(shot.pose.heading + caster.lensRay().angle),
                       wallsOf(caster, frame.camera()), spritesOf(frame, billboards, x)});
  }
  return columns;
}

HeightError heightError(const World& world, const Lens& lens, const Shot& shot) {
  Lens pinhole = lens;
  pinhole.fisheye = Fisheye::Perpendicular;
  const std::vector<ProbedColumn> right = probe(world, pinhole, shot);
  const std::vector<ProbedColumn> drawn = probe(world, lens, shot);
  HeightError error;
  int walls = 0;
  for (std::size_t x = 0; x < drawn.size(); ++x) {
    if (drawn[x].walls.empty()) continue;
    const double difference = std::abs(drawn[x].walls[0].height - right[x].walls[0].height);
    error.largest = std::max(error.largest, difference);
    error.mean += difference;
    ++walls;
  }
  error.mean /= std::max(walls, 1);
  return error;
}

}  // namespace gridcast::internal
