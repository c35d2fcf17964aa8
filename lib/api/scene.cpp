#include <fmt/format.h>

#include "api/public_errors.hpp"
#include "api/scene_data.hpp"
#include "engine/bodies/move.hpp"

namespace gridcast::v1 {

Scene Scene::load(const std::filesystem::path& file, const std::vector<Setting>& settings) {
  return withPublicErrors(
      [&] { return Scene(std::make_shared<Data>(internal::Document::loadScene(file), settings)); });
}

Scene Scene::parse(std::string_view json, const std::filesystem::path& folder) {
  return parse(json, folder, {});
}

Scene Scene::parse(std::string_view json, const std::filesystem::path& folder,
                   const std::vector<Setting>& settings) {
  return withPublicErrors([&] {
    return Scene(
        std::make_shared<Data>(internal::Document::parseScene(json, {"scene", folder}), settings));
  });
}

std::string Scene::toJson() const { return data_->json; }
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
  const internal::Pose pose = withPublicErrors([&] { return data_->scene.shot(frame).pose; });
  return {pose.position.x, pose.position.y, pose.heading, pose.z, pose.pitch};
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
  constexpr double kWidestBody = 16;  // In cells.
  const internal::World& world = data_->scene.world;
  const double widest = kWidestBody * world.shorterCellSide();
  if (!(radius >= 0 && radius <= widest))
    throw Error(fmt::format("found the radius {}; expected a number from 0 to {}", radius, widest));
  for (const double number : {step.ahead, step.right, step.turn}) {
    if (!internal::kAnyNumber.contains(number))
      throw Error(
          fmt::format("found {} in a step; expected {}", number, internal::kAnyNumber.toString()));
  }
  internal::Shot shot;
  data_->place(from, shot);
  const internal::Pose to =
      moveAgent(internal::BodyQuery(world), shot.pose, {step.ahead, step.right, step.turn}, radius)
          .pose;
  return {to.position.x, to.position.y, to.heading, from.z ? std::optional(to.z) : std::nullopt,
          from.pitch};
}

}  // namespace gridcast::v1
