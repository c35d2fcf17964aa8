#include "engine/motion/glide.hpp"

#include <algorithm>
#include <cmath>

#include "base/core/error.hpp"
#include "engine/motion/eye_line.hpp"

namespace gridcast::internal {
namespace {

// In cells. Stored scenes depend on these.
constexpr double kLongestPiece = 0.125;
constexpr double kMostPiecesInStep = 64;

constexpr double kLongestWay = 100'000;

}  // namespace

// The eye is a function of the distance gone, so it holds still wherever the camera does.
void glideOverGround(CameraPath& path, const World& world, std::optional<double> eye) {
  // A path that leaves the map is refused later, with its place.
  const auto onMap = [extent = world.extent()](const Pose& pose) {
    return Vec2{std::clamp(pose.position.x, 0.0, extent.x),
                std::clamp(pose.position.y, 0.0, extent.y)};
  };
  std::vector<TimedPoint> way{{onMap(path.poseOf(0)), 0}};
  const auto cellsTo = [&](Vec2 point) {
    return length((point - way.back().position) / world.cellSize);
  };
  const auto goTo = [&](Vec2 point) {
    if (point != way.back().position) way.push_back({point, way.back().time + cellsTo(point)});
  };
  std::vector<double> gone(path.size());
  for (int index = 1; index < path.size(); ++index) {
    const Vec2 end = onMap(path.poseOf(index));
    const int pieces =
        static_cast<int>(std::min(std::ceil(cellsTo(end) / kLongestPiece), kMostPiecesInStep));
    for (int piece = 1; piece < pieces; ++piece)
      goTo(onMap(path.poseBefore(index, 1.0 * piece / pieces)));
    goTo(end);
    gone[index] = way.back().time;
    if (gone[index] > kLongestWay)
      throw Error("the camera goes further than the limit of 100,000 cells for this key");
  }

  const BodyQuery query(world);
  const Vec2 start = way.front().position;
  const double ground = RouteBody(query, 0).groundAtStart(start / world.cellSize, eye);
  const RouteBody body(query, eye ? *eye - ground : world.wallHeight / 2);
  std::vector<RouteSample> samples = samplesAlong(way, world.cellSize);
  double feet = ground;
  for (auto& [place, time] : samples) {
    // Unlike a route, keyframes may lead into what is too high for a step.
    const Vec2 position = place.point * world.cellSize;
    feet = body.groundUnder(place.point, feet + body.highestStep());
    if (query.solidAround(position, feet + body.eyeHeight()) != nullptr)
      feet = std::max(feet, query.groundFor(position, body.eyeHeight()));
    place.ground = feet;
  }
  const Track eyes = eyeLine(body, samples);
  path.setEyes([&](int index) { return eyes.at(gone[index]); });
}

}  // namespace gridcast::internal
