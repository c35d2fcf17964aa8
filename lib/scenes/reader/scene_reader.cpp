#include "scenes/reader/scene_reader.hpp"

#include <fmt/format.h>

#include "engine/bodies/body_query.hpp"
#include "scenes/document/scene_keys.hpp"
#include "scenes/map/fixture_reader.hpp"
#include "scenes/map/map_reader.hpp"
#include "scenes/paths/path_reader.hpp"
#include "scenes/paths/pose_reader.hpp"
#include "scenes/reader/dark_lights.hpp"
#include "scenes/reader/test_settings.hpp"

namespace gridcast::internal {
namespace {

Lens readLens(const Node& root) {
  Lens lens;
  if (root["resolution"]) lens.resolution = root["resolution"].size(limits::kFrameSide);
  lens.projection = root["projection"].name<Projection>(lens.projection);
  lens.fisheye = root["fisheye"].name<Fisheye>(lens.fisheye);
  lens.calibrationHeight =
      root["calibration_height"].number({1, limits::kLongestLength}, lens.calibrationHeight);
  if (root["wall_scale"]) lens.wallScale = root["wall_scale"].number(kLength);
  if (root["rays"]) lens.rays = root["rays"].integer(1, lens.resolution.width);
  lens.strips = root["strips"].name<Strips>(lens.strips);
  if (const Node point = root["sample_at"]) {
    const auto parts = point.items("[x, y], in fractions of a pixel", 2, 2);
    lens.sampleAt = {parts[0].number(kShare), parts[1].number(kShare)};
  }
  lens.wallHeights = root["wall_heights"].name<WallHeights>(lens.wallHeights);
  lens.texelColumns = root["texel_columns"].name<TexelColumns>(lens.texelColumns);
  if (root["ray_step"]) lens.rayStep = root["ray_step"].number(kLength);
  lens.minimap = root["minimap"].boolean(false);
  lens.supersample = root["supersample"].integer(1, limits::kSupersample, 1);
  const int side = std::max(lens.resolution.width, lens.resolution.height) * lens.supersample;
  if (side > limits::kFrameSide) {
    root["supersample"].fail(fmt::format("this makes the frame {} pixels a side; the limit is {}",
                                         side, limits::kFrameSide));
  }
  return lens;
}

Vec2 readCellSize(const Node& size) {
  if (!size.isList()) return Vec2{1, 1} * size.number(kLength, 1);
  const auto sides = size.items("a number, or [width, height]", 2, 2);
  return {sides[0].number(kLength), sides[1].number(kLength)};
}

Fog readFog(const Node& node) {
  node.allowKeys(keys::kFog);
  Fog fog{node["color"] ? opaque(node["color"].color()) : kBlack,
          node["start"].number({0, limits::kLongestLength}, 0)};
  fog.end = node["end"].number({fog.start, limits::kLongestLength, Range::End::Excluded});
  fog.skyShare = node["sky"].number(kShare, 0);
  fog.curve = node["curve"].name<FogCurve>(fog.curve);
  fog.most = node["most"].number(kShare, 1);
  fog.coversLevels = node["floors"].boolean(true);
  return fog;
}

void readWorld(const Node& root, ImageCache& cache, PictureFiles& pictures, Scene& scene) {
  World& world = scene.world;
  world.cellSize = readCellSize(root["cell_size"]);
  world.wallHeight = root["wall_height"].number(kLength, world.cellSize.x);
  world.filter = root["filter"].name<Filter>(world.filter);
  if (root["fog"]) world.fog = readFog(root["fog"]);

  const std::uint64_t seed = scene.pathStart.seed = root["seed"] ? root["seed"].bits() : 0;
  TextureLibrary textures(root, seed, world, cache, pictures);
  Legend legend(root, world, textures);
  // Those that symbols place come after those of the lists.
  if (root["lights"]) world.illumination.lights = readLights(root["lights"], world);
  if (root["map"].isText()) scene.inputs.push_back(root["map"].path());
  readMap(root["map"], legend, seed, scene);
  finishRelief(world, textures.sideShade());
  liftLightsOffFloors(world);
  if (root["sprites"]) {
    const std::vector<Sprite> listed = readSprites(root["sprites"], world, textures);
    world.sprites.insert(world.sprites.begin(), listed.begin(), listed.end());
  }
  world.solidSprites = SolidSprites(world);
  readSunAndAmbient(root, world.illumination);
  warnOfDarkLights(root, world, scene.warnings);
  textures.report(scene);
}

void readScenePath(const Node& root, const Overrides& overrides, Scene& scene) {
  const PathContext context(scene);
  try {
    scene.path = overrides.poses ? readPosesFile(*overrides.poses, context, scene.warnings)
                                 : readPath(root["path"], context, scene.warnings);
  } catch (const BlockedPath& blocked) {
    if (!overrides.keepsBlockedPath) throw;
    scene.warnings.emplace_back(blocked.what());
    scene.blockedAt = blocked.place();
    if (blocked.path() != nullptr) scene.path = *blocked.path();
  }
  if (!scene.still && scene.path) scene.still = scene.path->shotOf(0);
}

void readCameras(const Node& root, const Overrides& overrides, CameraNeed need, Scene& scene) {
  const Node player = root["player"];
  player.allowKeys(keys::kPlayer);
  const bool hasPath = root["path"] || overrides.poses;
  if (!player && !hasPath && need == CameraNeed::Required) {
    player.expected(R"(a camera: "player", as in {"x": 1.5, "y": 1.5}, or "path")");
  }
  // With a path, `player` may give only an eye height or a pitch.
  const bool placed =
      player["x"] || player["y"] || player["look_at"] || (!hasPath && need == CameraNeed::Required);
  PathStart& start = scene.pathStart;
  start.baseHasPosition = placed;
  start.baseHasHeading = !player.oneOf({"heading", "bearing", "look_at"}).empty();
  start.baseHasHeight = static_cast<bool>(player["z"]);
  start.fovIsFixed = overrides.fovIsFixed;
  start.base.time = root["time"].number(kAnyNumber, 0);
  Pose& pose = start.base.pose;
  if (placed) pose.position = {player["x"].number(kAnyNumber), player["y"].number(kAnyNumber)};
  const BodyQuery query(scene.world);
  pose.z = player["z"].number(eyeHeightsIn(scene.world), query.defaultEyeAt(pose.position));
  pose.heading = readHeading(player, pose.position).value_or(0);
  if (!player["look_at"]) start.writtenHeading = writtenHeadingOf(player).value_or(0);
  pose.pitch = player["pitch"].number(kPitch, 0);
  if (root["fov"]) start.base.fov = readFov(root["fov"], scene.lens);
  if (placed) {
    if (const auto obstacle = query.obstacleToCamera(pose.position, pose.z)) {
      throw Error(
          {player["x"].origin().file, player.location().place},
          fmt::format("the camera at ({}, {}) {}", pose.position.x, pose.position.y, *obstacle));
    }
    scene.still = start.base;
  }
  if (!hasPath) return;
  root["path"].allowKeys(keys::kPath);
  start.fps = root["path"]["fps"].number({1e-3, 1e6}, kDefaultFps);
  if (overrides.poses) scene.inputs.push_back(*overrides.poses);
  if (!overrides.posesComeLater) readScenePath(root, overrides, scene);
}

}  // namespace

void Overrides::applyTo(Document& document) const {
  if (variant) {
    const std::vector<std::string> known = readTestSettings(document.root()["test"]).variants;
    if (!hasItem(known, *variant)) {
      const std::vector<std::string_view> names(known.begin(), known.end());
      throw Error({document.root().location().file, "--variant"},
                  fmt::format("found {}; {}", inQuotes(*variant),
                              names.empty() ? "the scene has no test variants"
                                            : "expected " + alternatives(names)));
    }
    document = document.withVariant(*variant);
  }
  for (const Setting& setting : settings) document.set(setting.key, setting.value, setting.option);
}

Scene readScene(const Document& document, const Overrides& overrides, ImageCache& cache,
                CameraNeed need) {
  PictureFiles pictures;
  return readScene(document, overrides, cache, pictures, need);
}

Scene readScene(const Document& document, const Overrides& overrides, ImageCache& cache,
                PictureFiles& pictures, CameraNeed need) {
  const Node root = document.root();
  root.allowKeys(keys::kScene);
  if (root["extends"])
    root["extends"].fail("only a scene file can extend another, not a variant or an option");
  static_cast<void>(root["version"].integer(1, kSceneVersion, 1));
  readTestSettings(root["test"]);

  Scene scene{.lens = readLens(root), .inputs = document.files()};
  readWorld(root, cache, pictures, scene);
  readCameras(root, overrides, need, scene);
  if (scene.path) warnOfBuriedLights(root, scene.world, *scene.path, scene.warnings);
  return scene;
}

Scene loadScene(const fs::path& file, const Overrides& overrides, Simd simd) {
  Document document = Document::loadScene(file);
  overrides.applyTo(document);
  ImageCache cache(simd);
  return readScene(document, overrides, cache);
}

}  // namespace gridcast::internal
