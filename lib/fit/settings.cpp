#include "fit/settings.hpp"

#include <cmath>
#include <nlohmann/json.hpp>
#include "base/json/values.hpp"
#include "engine/bodies/body_query.hpp"
#include "scenes/textures/face_style.hpp"

namespace gridcast::internal::fit {
namespace {

using nlohmann::json;

/// Far finer than a pixel, and short enough to read.
double rounded(double value) { return std::round(value * 1e6) / 1e6; }

Json unless(bool isDefault, const Json& value) { return isDefault ? Json() : value; }

void addPose(SceneEdits& settings, const Conventions& conventions, const Observation& observed,
             const Node& player) {
  const Pose& pose = observed.shot.pose;
  const Vec2 moved = pose.position + conventions.offset * observed.world.cellSize;
  const bool canMove = !BodyQuery(observed.world).obstacleToCamera(moved, pose.z);
  if (player["x"] && conventions.offset == Vec2{} && conventions.turn == 0) return;
  settings.emplace_back("player.x", canMove ? rounded(moved.x) : pose.position.x);
  settings.emplace_back("player.y", canMove ? rounded(moved.y) : pose.position.y);
  settings.emplace_back("player.heading", rounded(pose.heading + conventions.turn));
}

void addGains(SceneEdits& settings, const Conventions& conventions,
              const ByFacet<std::int64_t>& shown, const Node& scene) {
  constexpr std::int64_t kFewest = 20;
  const FaceStyle stated = readFaceStyle(scene);
  std::array<double, 4> gains{};
  for (const Face side : kSides) {
    const Facet like = facetOf(shown[facetOf(side)] >= kFewest ? side : opposite(side));
    gains[indexOf(side)] = shown[like] >= kFewest ? rounded(conventions.gains[like])
                                                  : stated.sideGains[indexOf(side)] *
                                                        (runsEastWest(side) ? stated.sideShade : 1);
  }
  const auto [north, east, south, west] = gains;
  const bool isSideShade = north == south && north <= 1 && east == 1 && west == 1;
  Json rest = Json::object();
  for (const Face side : kSides) {
    if (!isSideShade) rest.add(nameOf(side), gains[indexOf(side)]);
  }
  for (const auto& [facet, key, usual] : {std::tuple{Facet::Floor, "floor", stated.floorGain},
                                          {Facet::Ceiling, "ceiling", stated.ceilingGain}}) {
    if (const double gain = shown[facet] >= kFewest ? rounded(conventions.gains[facet]) : usual;
        gain != 1)
      rest.add(key, gain);
    if (conventions.colors[facet]) settings.emplace_back(key, toHex(*conventions.colors[facet]));
  }
  settings.emplace_back("side_shade", isSideShade ? north : 1);
  settings.emplace_back("face_gain", unless(rest.text() == "{}", rest));
  settings.emplace_back("shade_rounding", unless(conventions.rounding == Rounding::Nearest,
                                                 nameOf(conventions.rounding)));
  if (conventions.turnsNames)
    settings.emplace_back(
        "face_names", nameOf(stated.names == FaceNames::Side ? FaceNames::View : FaceNames::Side));
}

Json fogOf(const Fog& fog) {
  Json keys = Json::object({{"end", fog.end}});
  if (fog.color != kBlack) keys.add("color", toHex(fog.color));
  if (fog.start > 0) keys.add("start", fog.start);
  if (fog.skyShare > 0) keys.add("sky", fog.skyShare);
  if (fog.curve != FogCurve::Linear) keys.add("curve", nameOf(fog.curve));
  if (fog.most < 1) keys.add("most", fog.most);
  if (!fog.coversLevels) keys.add("floors", false);
  return keys;
}

Json flipsOf(const FloorFlips& flips) {
  std::vector<Json> names;
  if (flips.diagonal) names.emplace_back(nameOf(Flip::Diagonal));
  if (flips.horizontal) names.emplace_back(nameOf(Flip::Horizontal));
  if (flips.vertical) names.emplace_back(nameOf(Flip::Vertical));
  return unless(names.empty(), Json::list(names));
}

json difference(const json& from, const json& to) {
  if (!from.is_object() || !to.is_object()) return to;
  json patch = json::object();
  for (const auto& [key, value] : from.items()) {
    if (!to.contains(key)) patch[key] = nullptr;
  }
  for (const auto& [key, value] : to.items()) {
    if (const json before = from.value(key, json()); before != value)
      patch[key] = difference(before, value);
  }
  return patch;
}

}  // namespace

SceneEdits settingsOf(const Guess& guess, const ByFacet<std::int64_t>& shown,
                      const Observation& observed, const Node& scene) {
  const Conventions& conventions = guess.conventions;
  const bool isSampledAsUsual =
      conventions.sampleAt == Lens{.projection = conventions.projection}.samplePoint();
  SceneEdits settings{
      {"fov", conventions.fov},
      {"projection", nameOf(conventions.projection)},
      {"wall_scale", unless(!conventions.wallScale, rounded(conventions.wallScale.value_or(0)))},
      {"sample_at", unless(isSampledAsUsual, toJson(conventions.sampleAt))},
      {"wall_heights",
       unless(conventions.wallHeights == WallHeights::Exact, nameOf(conventions.wallHeights))},
      {"texel_columns",
       unless(conventions.texelColumns == TexelColumns::Down, nameOf(conventions.texelColumns))},
      {"ray_step", unless(!conventions.rayStep, conventions.rayStep.value_or(0))},
      {"fog", conventions.fog ? fogOf(*conventions.fog) : Json()},
      {"floor_flip", flipsOf(conventions.floorFlips)}};
  if (scene["fisheye"].name<Fisheye>(Fisheye::Perpendicular) == Fisheye::None)
    settings.emplace_back("fisheye", Json());
  addPose(settings, conventions, observed, scene["player"]);
  addGains(settings, conventions, shown, scene);
  return settings;
}

std::vector<std::pair<std::string, std::string>> patchBetween(const Document& from,
                                                              const Document& to) {
  const json after = json::parse(to.toStandaloneScene());
  json patch = difference(json::parse(from.toStandaloneScene()), after);
  for (const char* key : {"resolution", "fov", "projection"}) patch[key] = after.at(key);
  std::vector<std::pair<std::string, std::string>> members;
  for (const auto& [key, value] : patch.items()) members.emplace_back(key, value.dump());
  return members;
}

}  // namespace gridcast::internal::fit
