#include "testing/recipe/recipe.hpp"

#include <nlohmann/json.hpp>

#include "imaging/codec/digest.hpp"
#include "scenes/paths/shot_writer.hpp"
#include "scenes/textures/face_style.hpp"
#include "testing/recipe/map_symbols.hpp"

namespace gridcast::internal {
namespace {

/// The settings whose defaults depend on no other.
nlohmann::json defaultSettings() {
  const Lens lens;
  return {{"seed", 0},
          {"cell_size", 1},
          {"fov", Shot().fov},
          {"resolution", {lens.resolution.width, lens.resolution.height}},
          {"projection", nameOf(lens.projection)},
          {"fisheye", nameOf(lens.fisheye)},
          {"calibration_height", lens.calibrationHeight},
          {"strips", nameOf(lens.strips)},
          {"supersample", lens.supersample},
          {"minimap", lens.minimap},
          {"filter", nameOf(World().filter)},
          {"side_shade", kDefaultSideShade},
          {"floor", toHex(kDefaultFloor)},
          {"ceiling", toHex(kDefaultCeiling)}};
}

std::string withoutMachine(const std::string& file) {
  return pathOf(file).has_root_path() ? textOf(pathOf(file).filename()) : file;
}

nlohmann::json resolvedSettings(const Document& document) {
  nlohmann::json settings = defaultSettings();
  for (const auto& [key, value] : document.tree().items()) {
    const bool decidesPixels = (key != "map" || value.is_object()) && key != "test" &&
                               key != "version" && key != "$schema";
    if (decidesPixels && !value.is_null()) settings[key] = value;
  }
  for (const Node& file : document.fileNodes()) {
    if (file.pointer() != "/map")
      settings[nlohmann::json::json_pointer(file.pointer())] = withoutMachine(file.text());
  }
  if (const Node player = document.root()["player"]) {
    if (player.oneOf({"heading", "bearing", "look_at"}).empty()) settings["player"]["heading"] = 0;
    if (!player["pitch"]) settings["player"]["pitch"] = 0;
  }
  for (const auto& [key, value] : settings.items()) {
    // A path is in the golden of each of its frames, and the frame's own shot is there too.
    const std::size_t longest = key == "path" ? 4 << 10 : 64 << 10;
    if (const std::string text = value.dump(); text.size() > longest)
      value = {{"#digest", digestOf(text)}};
  }
  return settings;
}

}  // namespace

struct SourcedScene::Basis {
  nlohmann::json settings;
  nlohmann::json textures = nlohmann::json::object();
  nlohmann::json textRows;
  std::string mapDigest;
};

SourcedScene::SourcedScene(Document document, const Overrides& overrides, ImageCache& cache)
    : document_(std::move(document)),
      scene_(readScene(document_, overrides, cache)),
      fovIsFixed_(overrides.fovIsFixed),
      cache_(cache) {}

SourcedScene::~SourcedScene() = default;

/// Worked out at the first need, since a case that passes has none.
const SourcedScene::Basis& SourcedScene::basis() const {
  const std::lock_guard lock(mutex_);
  if (basis_) return *basis_;
  auto basis = std::make_unique<Basis>();
  basis->settings = resolvedSettings(document_);
  for (const TextureSource& source : scene_.textureSources) {
    nlohmann::json& digests = basis->textures[recipeLabel(source)];
    if (std::find(digests.begin(), digests.end(), source.digest) == digests.end())
      digests.push_back(source.digest);
  }
  constexpr std::size_t kMostTextures = 4096;
  if (basis->textures.size() > kMostTextures)
    basis->textures = {{"#digest", digestOf(basis->textures.dump())}};
  const bool isListed = document_.root()["map"].isList();
  if (!isListed) basis->textRows = scene_.mapTextRows;
  basis->mapDigest = digestOf((isListed ? document_.tree().at("map") : basis->textRows).dump());
  basis_ = std::move(basis);
  return *basis_;
}

const nlohmann::json& SourcedScene::settings() const { return basis().settings; }

const nlohmann::json& SourcedScene::mapRows() const {
  return basis().textRows.is_null() ? document_.tree().at("map") : basis().textRows;
}

std::string SourcedScene::recipeOf(const Shot& shot) const {
  Json pose = Json::object();
  addShot(pose, shot);
  if (!scene_.world.animations.empty()) pose.add("time", shot.time);
  constexpr std::size_t kLongestShot = 64 << 10;
  nlohmann::json map =
      windowOf(mapRows(), scene_.world.map.size(), scene_.world.cellAt(shot.pose.position));
  map["digest"] = basis().mapDigest;
  nlohmann::json recipe{
      {"version", kRecipeVersion},
      {"settings", settings()},
      {"map", std::move(map)},
      {"textures", basis().textures},
      {"shot",
       pose.text().size() > kLongestShot ? nlohmann::json() : nlohmann::json::parse(pose.text())}};
  if (fovIsFixed_) recipe["fov_is_fixed"] = true;
  return recipe.dump(-1, ' ', /*ensure_ascii=*/true);
}

std::shared_ptr<const Scene> SourcedScene::edited(const nlohmann::json& edits,
                                                  bool fovIsFixed) const {
  const std::string key = edits.dump() + (fovIsFixed ? "fixed" : "");
  {
    const std::lock_guard lock(mutex_);
    if (const auto found = edited_.find(key); found != edited_.end()) return found->second;
  }
  std::shared_ptr<const Scene> scene;
  try {
    Document document = document_;
    for (const auto& [pointer, value] : edits.items()) document.put(pointer, value);
    scene = std::make_shared<const Scene>(readScene(document, {.fovIsFixed = fovIsFixed}, cache_));
  } catch (const Error&) {
    // Such as a texture whose old file is gone.
  }
  constexpr std::size_t kMostKept = 8;
  const std::lock_guard lock(mutex_);
  if (edited_.size() == kMostKept) edited_.clear();
  return edited_[key] = scene;
}

std::string recipeLabel(const TextureSource& source) {
  return source.file.empty() ? source.label : withoutMachine(source.label);
}

bool isDigest(const nlohmann::json& value) {
  return value.is_object() && value.contains("#digest");
}

}  // namespace gridcast::internal
