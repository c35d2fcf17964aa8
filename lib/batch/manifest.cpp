#include "batch/manifest.hpp"

#include "core/trig.hpp"
#include "render/ray_table.hpp"
#include "scene/shot_writer.hpp"

namespace gridcast::internal {
namespace {

/// Pixel centres lie at halves, so the middle of the picture is (W/2, H/2).
Json intrinsicsOf(const Lens& lens, const Shot& shot) {
  if (lens.projection != Projection::Planar || lens.fisheye == Fisheye::None) return {};
  const double fx = focalLengthOf(lens.singleSampled(), shot.fov);
  const double fy = lens.wallScale.value_or(fx);
  const Vec2 shift = (Vec2{0.5, 0.5} - lens.samplePoint()) / lens.supersample;
  return Json::object(
      {{"fx", fx},
       {"fy", fy},
       {"cx", lens.resolution.width / 2.0 + shift.x},
       {"cy", lens.resolution.height / 2.0 + shift.y + fy * tanDegrees(shot.pose.pitch)}});
}

}  // namespace

Manifest::Manifest(const fs::path& path, const Scene& scene, const Output& frames)
    : file_(path),
      workingFolder_(fs::current_path()),
      folder_((workingFolder_ / path).lexically_normal().parent_path()),
      scene_(scene),
      frames_(frames) {}

void Manifest::add(int index) {
  const CameraPath& path = *scene_.path;
  const Shot shot = path.shotOf(index);
  const fs::path file = frames_.fileOf(path.numberOf(index));
  const std::string relative =
      (workingFolder_ / file).lexically_normal().lexically_relative(folder_).string();
  Json line = Json::object({{"frame", path.numberOf(index)},
                            {"time", path.timeOf(index)},
                            {"file", isStandardOutput(file) ? Json() : Json(relative)}});
  addShot(line, shot);
  file_.write(line.add("intrinsics", intrinsicsOf(scene_.lens, shot)).line());
}

}  // namespace gridcast::internal
