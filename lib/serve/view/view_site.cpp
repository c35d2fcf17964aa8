#include "serve/view/view_site.hpp"

#include "base/json/values.hpp"
#include "engine/bodies/body_query.hpp"
#include "imaging/codec/png_encoder.hpp"
#include "serve/view/pixel_probe.hpp"
#include "serve/view/place.hpp"
#include "serve/view/render_command.hpp"

namespace gridcast::internal {
namespace {

constexpr std::string_view kViewPage =
#include "view.html.inc"
    ;
constexpr std::string_view kViewStyle =
#include "view.css.inc"
    ;
constexpr std::string_view kViewScript =
#include "view.js.inc"
    ;

template <class Texts>
Json listOfTexts(const Texts& texts) {
  return Json::list(std::vector<Json>(texts.begin(), texts.end()));
}

template <class Enum>
Json choiceOf(Enum value) {
  return Json::object({{"value", nameOf(value)}, {"names", listOfTexts(namesOf(value))}});
}

Json describeLens(const Scene& scene, const Shot& shot) {
  const Lens& lens = scene.lens;
  return Json::object({{"fisheye", choiceOf(lens.fisheye)},
                       {"projection", choiceOf(lens.projection)},
                       {"filter", choiceOf(scene.world.filter)},
                       {"fov", shot.fov},
                       {"rays", lens.rays.value_or(lens.resolution.width)}});
}

/// How far the scene itself has those doors open that the shot has moved.
Json doorsAtRest(const World& world, const Shot& shot) {
  Json doors = Json::object();
  for (const auto& [cell, open] : shot.doors)
    doors.add(doorKeyOf(cell), world.tileAt(cell).doorOpen);
  return doors;
}

}  // namespace

std::optional<Content> ViewSite::get(const std::string& name) {
  if (!name.empty()) return std::nullopt;
  return Content{kHtmlType, replaceAll(replaceAll(kViewPage, "/* style */", kViewStyle),
                                       "/* script */", kViewScript)};
}

std::optional<Content> ViewSite::post(const std::string& name, std::string_view body) {
  if (name != "frame") return std::nullopt;
  const Document document = Document::parse(body, {"request"});
  const ViewRequest request(document.root());
  live_.update(request.switches);
  if (!stage_ || !stage_->isOf(*live_.scene(), request.draft))
    stage_.emplace(live_.scene(), request.draft, simd_, threads_);

  const Outcome outcome = follow(request);
  const std::string_view picture = stage_->picture(outcome.shot, request.channel, request.packing);
  Json json = describe(request, outcome);
  json.add("packing", nameOf(request.packing)).add("picture_bytes", picture.size());
  std::string mapBytes;
  if (!request.skipsMap) {
    const Image map = stage_->map().draw(outcome.shot);
    const auto [least, most] = stage_->map().area();
    json.add("map", Json::object({{"size", toJson(map.size())},
                                  {"area", Json::list({toJson(least), toJson(most)})}}));
    mapBytes =
        request.packing == Packing::Png ? encodeFastPng(map, simd_) : std::string(map.bytes());
  }
  std::string bytes = json.line();
  bytes.reserve(bytes.size() + picture.size() + mapBytes.size());
  bytes.append(picture).append(mapBytes);
  return Content{kBytesType, std::move(bytes)};
}

ViewSite::Outcome ViewSite::follow(const ViewRequest& request) const {
  const Scene& scene = *live_.scene();
  Outcome outcome;
  if (const CameraPath* path = stage_->path(); path != nullptr && request.frameIndex) {
    outcome.frameIndex = std::min(*request.frameIndex, path->size() - 1);
    outcome.shot = path->shotOf(*outcome.frameIndex);
    return outcome;
  }
  outcome.shot = request.place ? shotAt(request.place, scene, live_.editionRead()) : scene.shot();
  Walker walker(scene, outcome.shot, request.gait);
  outcome.note = walker.makeRoom().value_or("");
  if (request.lands) walker.land();
  if (request.destination) outcome.note = walker.goTo(*request.destination).value_or("");
  walker.move(request.motion);
  if (request.seeksDoor) outcome.door = walker.doorAhead();
  if (request.seeksDoor && !outcome.door) outcome.note = "there is no door within reach";
  return outcome;
}

Json ViewSite::describe(const ViewRequest& request, const Outcome& outcome) const {
  const Scene& scene = *live_.scene();
  const Shot& shot = outcome.shot;
  const SceneSource source = live_.source();
  Json json = Json::object({{"file", textOf(source.file)},
                            {"problem", live_.problem()},
                            {"warnings", listOfTexts(scene.warnings)},
                            {"note", outcome.note},
                            {"size", toJson(scene.lens.resolution)},
                            {"cell_side", scene.world.shorterCellSide()},
                            {"lens", describeLens(scene, shot)},
                            {"place", placeOf(shot, scene, live_.editionRead())},
                            {"doors_at_rest", doorsAtRest(scene.world, shot)},
                            {"path", describePath(outcome)},
                            {"draft_remarks", listOfTexts(stage_->remarksOnDraft())}});
  // The files no longer make this picture while they are broken.
  if (live_.problem().empty()) {
    std::optional<int> frame;
    if (outcome.frameIndex && !request.draft) frame = scene.path->numberOf(*outcome.frameIndex);
    json.add("command", renderCommandFor(source, scene, shot, frame, request.channel));
  }
  if (const auto door = outcome.door) {
    json.add("door", Json::object({{"cell", doorKeyOf(*door)},
                                   {"open", BodyQuery(scene.world, shot).doorOpen(*door)}}));
  }
  // The picture may have shrunk since the click.
  if (const auto pixel = request.probedPixel;
      pixel && scene.lens.resolution.contains(pixel->x, pixel->y))
    json.add("probe", probePixel(scene, shot, *pixel));
  return json;
}

Json ViewSite::describePath(const Outcome& outcome) const {
  const CameraPath* path = stage_->path();
  if (path == nullptr) return {};
  Json json = Json::object({{"frames", path->size()}, {"fps", path->fps()}});
  if (const auto index = outcome.frameIndex)
    json.add("index", *index).add("number", path->numberOf(*index));
  return json;
}

}  // namespace gridcast::internal
