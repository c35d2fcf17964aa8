#include "scenes/textures/face_style.hpp"

#include "scenes/document/scene_keys.hpp"

namespace gridcast::internal {

FaceStyle readFaceStyle(const Node& scene) {
  FaceStyle style{.sideShade = scene["side_shade"].number(kShare, kDefaultSideShade),
                  .rounding = scene["shade_rounding"].name<Rounding>(Rounding::Nearest),
                  .names = scene["face_names"].name<FaceNames>(FaceNames::Side)};
  const Node gains = scene["face_gain"];
  gains.allowKeys(keys::kFaceGain);
  const auto gainOf = [&](std::string_view key) { return gains[key].number({0, kMostGain}, 1); };
  for (const Face face : kSides) style.sideGains[indexOf(face)] = gainOf(nameOf(face));
  style.floorGain = gainOf("floor");
  style.ceilingGain = gainOf("ceiling");
  style.floorFlips = readFlips(scene["floor_flip"]);
  return style;
}

std::vector<Flip> readFlips(const Node& list) {
  if (!list) return {};
  std::vector<Flip> flips;
  for (const Node& flip : list.items("a list of up to three flips", 0, 3))
    flips.push_back(flip.name<Flip>());
  return flips;
}

}  // namespace gridcast::internal
