#include "api/scene_data.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "api/conversions.hpp"
#include "api/public_errors.hpp"
#include "base/core/trig.hpp"
#include "base/json/writer.hpp"
#include "engine/bodies/body_query.hpp"
#include "scenes/paths/shot_reader.hpp"

namespace gridcast::v1 {
namespace {

/// One for the process. It is never destroyed, since a thread may be using it as the process exits.
internal::ImageCache& sharedCache() {
  static auto* const kCache = new internal::ImageCache(internal::bestSimd());
  return *kCache;
}

internal::Scene sceneOf(internal::Document& document, const std::vector<Setting>& settings,
                        const Images& images, internal::PictureFiles& pictures) {
  internal::Overrides overrides;
  for (const auto& [key, value] : settings) overrides.settings.push_back({key, value, "settings"});
  overrides.applyTo(document);
  for (const internal::Node& file : document.fileNodes()) {
    const auto image = images.find(file.text());
    if (image == images.end() || pictures.contains(file.path())) continue;
    pictures[file.path()] = blame(
        file.location(), [&] { return sharedCache().convert(internal::imageFrom(image->second)); });
  }
  return readScene(document, overrides, sharedCache(), pictures);
}

/// `pictures` gets the names that the result has for its files.
std::string standaloneJsonOf(internal::Document& document, const internal::Scene& scene,
                             internal::PictureFiles& pictures) {
  if (document.root()["map"].isText()) {
    internal::Json rows = internal::Json::list();
    for (const std::string& row : scene.mapTextRows) rows.push(row);
    document.set("map", rows.text(), "map");
  }
  internal::PictureFiles renamed;
  for (const auto& [file, picture] : pictures)
    renamed[internal::pathOf(internal::standaloneNameOf(file))] = picture;
  pictures = std::move(renamed);
  return document.toStandaloneScene();
}

}  // namespace

Scene::Data::Data(internal::Document&& document, const std::vector<Setting>& settings)
    : Data(std::move(document), settings, {}) {}

Scene::Data::Data(internal::Document&& document, const std::vector<Setting>& settings,
                  const Images& images)
    : scene(sceneOf(document, settings, images, pictures)),
      still(scene.shot()),
      json(standaloneJsonOf(document, scene, pictures)),
      updater(scene),
      renderers(scene.world, scene.lens) {}

void Scene::Data::place(const FullPose& pose, internal::Shot& shot) const {
  const std::array numbers{pose.x, pose.y, pose.heading, pose.z.value_or(0),
                           pose.pitch.value_or(0)};
  if (!std::all_of(numbers.begin(), numbers.end(),
                   [](double number) { return std::isfinite(number); }))
    throw Error("a Pose must be finite");
  const internal::World& world = scene.world;
  if (pose.pitch && !internal::kPitch.contains(*pose.pitch))
    throw Error(
        fmt::format("found the pitch {}; expected {}", *pose.pitch, internal::kPitch.toString()));
  if (pose.z && !eyeHeightsIn(world).contains(*pose.z))
    throw Error(fmt::format("found z = {}; expected {}", *pose.z, eyeHeightsIn(world).toString()));

  const internal::Vec2 position{pose.x, pose.y};
  shot.pose = {position, pose.z ? *pose.z : scene.standingEyeAt(position),
               internal::wrapDegrees(pose.heading), pose.pitch.value_or(still.pose.pitch)};
  if (const auto obstacle =
          internal::BodyQuery(world, shot).obstacleToCamera(position, shot.pose.z))
    throw Error("the camera " + *obstacle);
}

void Scene::Data::render(const internal::Shot& shot, const Planes& planes) const {
  internal::renderView({renderers, shot}, planes);
}

Image Scene::Data::render(const internal::Shot& shot) const {
  const internal::Size size = renderers.size();
  Image image{size.width, size.height, 3, std::vector<std::uint8_t>(3 * size.area())};
  render(shot, {.color = image.samples});
  return image;
}

bool Scene::Data::renderRows(std::size_t rows, const Aim& aim, const Planes& planes,
                             const BatchOptions& options) const {
  internal::Shot trial = still;
  for (std::size_t row = 0; row < rows; ++row) atRow(row, [&] { aim(row, trial); });
  const auto viewOf = [&](std::size_t row, std::optional<internal::Shot>& scratch) {
    aim(row, scratch ? *scratch : scratch.emplace(still));
    return internal::View{renderers, scratch.value()};
  };
  return renderViews(rows, renderers.size(), viewOf, planes, options);
}

void refuseBadStep(const internal::World& world, const Step& step, double radius) {
  constexpr double kWidestBody = 16;  // In cells.
  const double widest = kWidestBody * world.shorterCellSide();
  if (!(radius >= 0 && radius <= widest))
    throw Error(fmt::format("found the radius {}; expected a number from 0 to {}", radius, widest));
  for (const double number : {step.ahead, step.right, step.turn}) {
    if (!internal::kAnyNumber.contains(number))
      throw Error(
          fmt::format("found {} in a step; expected {}", number, internal::kAnyNumber.toString()));
  }
}

internal::Move takeStep(const internal::World& world, const internal::Shot& shot, const Step& step,
                        double radius) {
  refuseBadStep(world, step, radius);
  return moveAgent(internal::BodyQuery(world, shot), shot.pose, {step.ahead, step.right, step.turn},
                   radius);
}

}  // namespace gridcast::v1
