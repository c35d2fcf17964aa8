#include <fmt/format.h>

#include "api/conversions.hpp"
#include "api/public_errors.hpp"
#include "api/scene_data.hpp"
#include "engine/motion/route.hpp"

namespace gridcast::v1 {

Scene Scene::load(const std::filesystem::path& file, const std::vector<Setting>& settings) {
  return withPublicErrors(
      [&] { return Scene(std::make_shared<Data>(internal::Document::loadScene(file), settings)); });
}

Scene Scene::load(const std::filesystem::path& file, const std::vector<Setting>& settings,
                  const Images& images) {
  return withPublicErrors([&] {
    return Scene(std::make_shared<Data>(internal::Document::loadScene(file), settings, images));
  });
}

Scene Scene::parse(std::string_view json, const std::filesystem::path& folder) {
  return parse(json, folder, {}, {});
}

Scene Scene::parse(std::string_view json, const std::filesystem::path& folder,
                   const std::vector<Setting>& settings) {
  return parse(json, folder, settings, {});
}

Scene Scene::parse(std::string_view json, const std::filesystem::path& folder,
                   const std::vector<Setting>& settings, const Images& images) {
  return withPublicErrors([&] {
    return Scene(std::make_shared<Data>(internal::Document::parseScene(json, {"scene", folder}),
                                        settings, images));
  });
}

std::string Scene::toJson() const { return data_->json; }

Images Scene::images() const {
  return withPublicErrors([&] {
    Images images;
    for (const auto& [file, picture] : data_->pictures)
      images[internal::textOf(file)] = publicImageOf(picture->bitmap, internal::PixelFormat::Rgba8);
    return images;
  });
}

std::vector<std::string> Scene::warnings() const { return data_->scene.warnings; }
int Scene::width() const { return data_->scene.lens.resolution.width; }
int Scene::height() const { return data_->scene.lens.resolution.height; }

int Scene::frameCount() const { return data_->scene.path ? data_->scene.path->size() : 0; }

std::vector<int> Scene::frameNumbers() const {
  return withPublicErrors([&] {
    std::vector<int> numbers(frameCount());
    for (int index = 0; index < frameCount(); ++index)
      numbers[index] = data_->scene.path->numberOf(index);
    return numbers;
  });
}

FullPose Scene::pose(std::optional<int> frame) const {
  return withPublicErrors([&] { return fullPoseOf(data_->scene.shot(frame).pose); });
}

std::vector<Action> Scene::actions() const {
  std::vector<Action> actions;
  if (const auto& path = data_->scene.path; path && path->notes().actions) {
    for (const internal::Action action : *path->notes().actions)
      actions.push_back(static_cast<Action>(action));
  }
  return actions;
}

Image Scene::render() const {
  return withPublicErrors([&] { return data_->render(data_->still); });
}

Image Scene::renderFrame(int frame) const {
  return withPublicErrors([&] { return data_->render(data_->scene.shot(frame)); });
}

Image Scene::renderFrom(const Pose& pose) const {
  return withPublicErrors([&] {
    internal::Shot shot = data_->still;
    data_->place({pose.x, pose.y, pose.heading}, shot);
    return data_->render(shot);
  });
}

void Scene::renderInto(const Planes& planes) const {
  withPublicErrors([&] { data_->render(data_->still, planes); });
}

void Scene::renderFrameInto(int frame, const Planes& planes) const {
  withPublicErrors([&] { data_->render(data_->scene.shot(frame), planes); });
}

void Scene::renderFromInto(const FullPose& pose, const Planes& planes) const {
  withPublicErrors([&] {
    internal::Shot shot = data_->still;
    data_->place(pose, shot);
    data_->render(shot, planes);
  });
}

bool Scene::renderBatch(const std::vector<FullPose>& poses, const Planes& planes,
                        const BatchOptions& options) const {
  const auto aim = [&](std::size_t row, internal::Shot& shot) { data_->place(poses[row], shot); };
  return withPublicErrors([&] { return data_->renderRows(poses.size(), aim, planes, options); });
}

bool Scene::renderFrames(const std::vector<int>& frames, const Planes& planes,
                         const BatchOptions& options) const {
  const auto aim = [&](std::size_t row, internal::Shot& shot) {
    shot = data_->scene.shot(frames[row]);
  };
  return withPublicErrors([&] { return data_->renderRows(frames.size(), aim, planes, options); });
}

FullPose Scene::move(const FullPose& from, const Step& step, double radius) const {
  internal::Shot shot;
  data_->place(from, shot);
  const internal::Pose to = takeStep(data_->scene.world, shot, step, radius).pose;
  return {to.position.x, to.position.y, to.heading, from.z ? std::optional(to.z) : std::nullopt,
          from.pitch};
}

Grid Scene::grid() const {
  const internal::World& world = data_->scene.world;
  Grid grid{world.map.width(), world.map.height(), {}};
  grid.labels.reserve(world.map.size().area());
  for (const internal::TileId tile : world.map.values()) {
    const internal::Structure structure = world.tiles[tile].structure;
    const Label closed = structure == internal::Structure::Door ? Label::Door : Label::Wall;
    grid.labels.push_back(structure == internal::Structure::Open ? Label::Floor : closed);
  }
  return grid;
}

std::optional<std::vector<Point>> Scene::route(Point start, Point goal) const {
  for (const double number : {start.x, start.y, goal.x, goal.y}) {
    if (!internal::kAnyNumber.contains(number))
      throw Error(fmt::format("found {} in an end of a route; expected {}", number,
                              internal::kAnyNumber.toString()));
  }
  const internal::Scene& scene = data_->scene;
  const internal::Vec2 from{start.x, start.y};
  const auto eye =
      scene.pathStart.baseHasHeight ? std::optional(scene.standingEyeAt(from)) : std::nullopt;
  const auto corners = withPublicErrors([&] {
    return cornersOfRoute(internal::BodyQuery(scene.world), from, {goal.x, goal.y}, eye);
  });
  if (!corners) return std::nullopt;
  std::vector<Point> points;
  points.reserve(corners->size());
  for (const auto& [x, y] : *corners) points.push_back({x, y});
  return points;
}

}  // namespace gridcast::v1
