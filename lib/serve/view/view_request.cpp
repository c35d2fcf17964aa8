#include "serve/view/view_request.hpp"

namespace gridcast::internal {
namespace {

// These bound the work that one request can cause.
constexpr Range kStride{-16, 16};
constexpr Range kDraftTime{0, 3600};
constexpr std::size_t kMostDraftPoints = 1000;

template <class Enum>
std::optional<Enum> nameIfGiven(const Node& node) {
  return node ? std::optional(node.name<Enum>()) : std::nullopt;
}

LensSwitches readSwitches(const Node& node) {
  node.allowKeys(keyList("fisheye", "projection", "filter", "fov", "rays"));
  LensSwitches switches{nameIfGiven<Fisheye>(node["fisheye"]),
                        nameIfGiven<Projection>(node["projection"]),
                        nameIfGiven<Filter>(node["filter"])};
  if (node["fov"]) switches.fov = node["fov"].number({0, 360, Range::End::Excluded});
  if (node["rays"]) switches.rays = node["rays"].integer(1, limits::kFrameSide);
  return switches;
}

Motion readMotion(const Node& node) {
  node.allowKeys(keyList("ahead", "right", "up", "turn", "tilt"));
  return {node["ahead"].number(kStride, 0), node["right"].number(kStride, 0),
          node["up"].number(kStride, 0), node["turn"].number(kAnyNumber, 0),
          node["tilt"].number(kAnyNumber, 0)};
}

/// The reader of paths checks the rest.
Node boundedDraft(const Node& draft) {
  draft.allowKeys(keyList("keyframes", "route", "interpolation", "ease", "loop"));
  if (const Node keyframes = draft["keyframes"]) {
    for (const Node& keyframe : keyframes.items("up to 1,000 keyframes", 1, kMostDraftPoints))
      static_cast<void>(keyframe["time"].number(kDraftTime));
  }
  if (const Node route = draft["route"]) {
    route.allowKeys(keyList("via"));
    for (const Node& stop : route["via"].items("up to 1,000 points", 1, kMostDraftPoints))
      static_cast<void>(stop.point());
  }
  return draft;
}

const Node& checkedKeys(const Node& root) {
  if (!root.isObject()) root.expected("an object");
  root.allowKeys(keyList("switches", "channel", "packing", "skips_map", "draft", "frame", "place",
                         "gait", "lands", "destination", "motion", "seeks_door", "probe"));
  root["place"].allowKeys(keyList("edition", "ground", "pose"));
  return root;
}

}  // namespace

ViewRequest::ViewRequest(const Node& root)
    : switches(readSwitches(checkedKeys(root)["switches"])),
      channel(root["channel"].name<Channel>(Channel::Color)),
      packing(root["packing"].name<Packing>(Packing::Rgb)),
      skipsMap(root["skips_map"].boolean(false)),
      draft(boundedDraft(root["draft"])),
      place(root["place"]),
      gait(root["gait"].name<Gait>(Gait::Walking)),
      lands(root["lands"].boolean(false)),
      motion(readMotion(root["motion"])),
      seeksDoor(root["seeks_door"].boolean(false)) {
  if (channel != Channel::Color) packing = Packing::Png;
  if (root["frame"]) frameIndex = root["frame"].integer(0, limits::kFrames);
  if (root["destination"]) destination = root["destination"].point();
  if (root["probe"]) {
    const auto parts = root["probe"].items("[column, row]", 2, 2);
    probedPixel = {parts[0].integer(0, limits::kFrameSide),
                   parts[1].integer(0, limits::kFrameSide)};
  }
}

}  // namespace gridcast::internal
