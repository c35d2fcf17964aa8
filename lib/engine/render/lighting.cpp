#include "engine/render/lighting.hpp"

#include <algorithm>

#include "base/core/trig.hpp"
#include "engine/render/sampling.hpp"

namespace gridcast::internal {

namespace {

// A point is lit as if it were this much off its surface, and this share nearer to the eye. That
// keeps it out of its own shadow, and on the side of a corner from which it is seen.
constexpr double kLift = 3e-4;
constexpr double kShareKept = 1 - 1e-4;

Gain gainOf(Brightness color, double factor) {
  return {static_cast<float>(color.r * factor), static_cast<float>(color.g * factor),
          static_cast<float>(color.b * factor)};
}

Vec2 offsetOf(const Span& span) {
  return Vec2{static_cast<double>(span.exposure.x), static_cast<double>(span.exposure.y)} *
         kShareKept;
}

Vec3 toDoubles(Float3 point) {
  return {{static_cast<double>(point.x), static_cast<double>(point.y)},
          static_cast<double>(point.z)};
}

}  // namespace

std::optional<Sector> Lamp::reach(Sector sector) const {
  if (isSun) return sector;
  constexpr double kRounding = 1.01;
  const Vec2 centre = toDoubles(place).map;
  const double radius = std::sqrt(static_cast<double>(squareRadius)) * kRounding;
  sector.far = std::min(sector.far, length(centre) * kRounding + radius);
  const double within = radius + sector.spread * sector.far;
  const double aside = cross(sector.direction, centre);
  if (std::abs(aside) > within) return std::nullopt;
  const double half = std::sqrt(within * within - aside * aside);
  sector.near = std::max(sector.near, dot(sector.direction, centre) - half);
  sector.far = std::min(sector.far, dot(sector.direction, centre) + half);
  return sector.near <= sector.far ? std::optional(sector) : std::nullopt;
}

Lighting::Lighting(const Frame& frame, const Shot& shot, const Threads& threads)
    : frame_(frame),
      world_(frame.world()),
      camera_(frame.camera()),
      space_(world_, shot.pose),
      ambient_(gainOf(world_.illumination.ambient, 1)) {
  const Geometry geometry(world_, shot);
  addLamps(geometry, shot, findVisibleArea(shot), threads);
  for (auto& [index, gain] : sprites_) {
    const Sprite& sprite = world_.sprites[index];
    gain = sprite.glows ? Gain{1, 1, 1}
                        : gainAt(geometry, middleOf(sprite, shot.placementOf(index, sprite)));
  }
}

/// Notes the sprites that are in view, and returns an area that holds all that is.
Box Lighting::findVisibleArea(const Shot& shot) {
  Box seen{shot.pose.position, shot.pose.position};
  for (int x = 0; x < frame_.size().width; ++x) {
    for (const auto spans : {frame_.opaqueSpans(x), frame_.blendedSpans(x)}) {
      for (const Span& span : spans) {
        if (takesLamps(span.kind)) {
          const double t = span.isLevel() ? farthestT(span) : 1;
          seen.include(space_.toWorld(offsetOf(span) * t));
        } else if (span.kind == SurfaceKind::Sprite && sprites_.try_emplace(span.id).second) {
          seen.include(shot.placementOf(span.id, world_.sprites[span.id]).position);
        }
      }
    }
  }
  return seen;
}

void Lighting::addLamps(const Geometry& geometry, const Shot& shot, const Box& seen,
                        const Threads& threads) {
  std::vector<std::pair<LightSource, Box>> sources;
  if (const auto& sun = world_.illumination.sun; sun && world_.hasSky()) {
    const Vec2 rise = unitVector(sun->elevation);
    const Vec3 direction{unitVector(sun->heading) * rise.x, rise.y};
    lamps_.push_back(
        {.isSun = true, .place = toFloats(direction), .gain = gainOf(sun->color, sun->intensity)});
    sources.emplace_back(LightSource{direction, true}, seen);
  }
  const std::vector<Light>& lights = world_.illumination.lights;
  for (int index = 0; index < std::ssize(lights); ++index) {
    const Light& light = lights[index];
    const LightState state = shot.stateOf(index, light);
    const Vec3 position = state.position.value_or(Vec3{shot.pose.position, shot.pose.z});
    const auto [x, y] = position.map;
    Box area{{std::max(seen.least.x, x - light.radius), std::max(seen.least.y, y - light.radius)},
             {std::min(seen.most.x, x + light.radius), std::min(seen.most.y, y + light.radius)}};
    if (state.intensity == 0 || area.least.x > area.most.x || area.least.y > area.most.y) continue;
    const auto place = geometry.lightPlaceFor(position);
    if (!place) continue;
    area.include(place->map);
    const float radius = std::max(LightSpace::bounded(light.radius / space_.unit()), 1e-6F);
    lamps_.push_back({false, toFloats(space_.fromWorld(*place)), radius * radius,
                      1 / (radius * radius), gainOf(light.color, state.intensity)});
    sources.emplace_back(LightSource{*place}, area);
  }
  threads.forEach(static_cast<int>(lamps_.size()), [&](int i, int /*worker*/) {
    lamps_[i].shadows.emplace(geometry, space_, sources[i].first, sources[i].second);
  });
}

Gain Lighting::gainAt(const Geometry& geometry, const Vec3& middle) const {
  const Vec3 lit = space_.fromWorld(middle);
  const auto fallOf = [&](const Lamp& lamp) {
    const Vec3 gap = toDoubles(lamp.place) - lit;
    return 1 - dot(gap, gap) * static_cast<double>(lamp.inverseSquareRadius);
  };
  const auto firstInReach = std::find_if(lamps_.begin(), lamps_.end(),
                                         [&](const Lamp& lamp) { return fallOf(lamp) > 0; });
  if (firstInReach == lamps_.end()) return ambient_;

  const Vec3 point = space_.fromWorld(geometry.shadowPlaceFor(middle, camera_.pose().position));
  const double distance = length(point.map);
  const auto holds = [&](const HalfSpace& half) {
    return dot(toDoubles(half.normal), point) + static_cast<double>(half.offset) >= 0;
  };
  Gain gain = ambient_;
  for (const Lamp& lamp : std::span(firstInReach, lamps_.end())) {
    const double fall = fallOf(lamp);
    if (fall <= 0 ||
        !std::all_of(lamp.shadows->bounds().begin(), lamp.shadows->bounds().end(), holds))
      continue;
    bool isLit = true;
    lamp.shadows->forEachShadow(
        {distance > 0 ? point.map / distance : Vec2{1, 0}, distance, distance},
        [&](std::span<const HalfSpace> shadow) {
          return isLit = !std::all_of(shadow.begin(), shadow.end(), holds);
        });
    for (std::size_t i = 0; isLit && i < gain.size(); ++i)
      gain[i] += lamp.gain[i] * static_cast<float>(fall * fall);
  }
  return gain;
}

Gain Lighting::baseOf(const Span& span) const {
  if (span.kind == SurfaceKind::Sky) return {1, 1, 1};
  if (span.kind == SurfaceKind::Sprite) return sprites_.at(span.id);
  const float shade = span.exposure.shade;
  return {ambient_[0] * shade, ambient_[1] * shade, ambient_[2] * shade};
}

SpanLine Lighting::lineOf(const Span& span) const {
  const Vec2 offset = offsetOf(span);
  if (span.isLevel()) {
    const double up = span.height < camera_.pose().z ? 1 : -1;
    const double height =
        (span.height - camera_.pose().z) / space_.unit() * kShareKept + up * kLift;
    const double speed = std::max(length(offset), 1e-12);
    return {toFloats({{}, height}), toFloats({offset / speed}), LightSpace::bounded(speed),
            toFloats({{}, up})};
  }
  const Float3 normal{span.exposure.normalX, span.exposure.normalY};
  return {toFloats({offset + toDoubles(normal).map * kLift}),
          {0, 0, -1},
          LightSpace::bounded(span.depth * kShareKept / (camera_.scale() * space_.unit())),
          normal,
          span.exposure.shade};
}

double Lighting::tAt(const Span& level, int row) const {
  return static_cast<double>(levelT(LevelRow(camera_, level.height, row).depth));
}

double Lighting::farthestT(const Span& level) const {
  return tAt(level, level.height < camera_.pose().z ? level.rows.top : level.rows.bottom - 1);
}

Sector Lighting::sectorOf(const Span& span) const {
  const double size = length(offsetOf(span));
  const Vec2 direction = size > 0 ? offsetOf(span) / size : Vec2{1, 0};
  if (!span.isLevel()) return {direction, size, size};
  const auto [near, far] = std::minmax({tAt(span, span.rows.top), tAt(span, span.rows.bottom - 1)});
  return {direction, size * near, size * far};
}

float Lighting::dropTo(double height) const {
  return toFloat((camera_.pose().z - height) * camera_.scale() / space_.unit());
}

float Lighting::horizonRow() const { return toFloat(camera_.horizon() - 0.5); }

}  // namespace gridcast::internal
