#include "frames/batch/manifest.hpp"

#include "base/core/trig.hpp"
#include "engine/motion/shot_changes.hpp"
#include "engine/render/ray_table.hpp"
#include "scenes/paths/shot_writer.hpp"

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

Manifest::Manifest(const fs::path& path, const Lens& lens, const Output* frames,
                   const Ownership& ownership)
    : file_(ownership.named(path, FileKind::Manifest).open()),
      workingFolder_(fs::current_path()),
      folder_((workingFolder_ / path).lexically_normal().parent_path()),
      lens_(lens),
      frames_(frames) {}

void Manifest::add(const CameraPath& path, int index) {
  const int number = path.numberOf(index);
  Json file;
  if (frames_ != nullptr && !isStandardOutput(frames_->path))
    file = textOf(
        (workingFolder_ / frames_->fileOf(number)).lexically_normal().lexically_relative(folder_));
  Json line = Json::object({{"frame", number}, {"time", path.timeOf(index)}, {"file", file}});
  const bool follows = lastIndex_ && *lastIndex_ < index;
  const Shot changes =
      advanceTo(shot_, follows ? path.changesBetween(*lastIndex_, index) : path.shotOf(index));
  lastIndex_ = index;
  const Shot& shot = countThings(shot_) <= kFewThings ? shot_ : changes;
  addShot(line, shot);
  line.add("intrinsics", intrinsicsOf(lens_, shot));
  const auto& [actions, data] = path.notes();
  if (actions)
    line.add("action", index < std::ssize(*actions) ? Json(nameOf((*actions)[index])) : Json());
  if (const auto found = data.find(number); found != data.end())
    line.add("data", Json::verbatim(found->second));
  file_.write(line.line());
}

}  // namespace gridcast::internal
