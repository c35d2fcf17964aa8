#include "frames/batch/manifest.hpp"

#include "engine/motion/shot_changes.hpp"
#include "engine/render/intrinsics.hpp"
#include "scenes/paths/shot_writer.hpp"

namespace gridcast::internal {
namespace {

Json jsonOf(const std::optional<Intrinsics>& camera) {
  if (!camera) return {};
  const auto [focal, centre] = *camera;
  return Json::object({{"fx", focal.x}, {"fy", focal.y}, {"cx", centre.x}, {"cy", centre.y}});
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
        (workingFolder_ / frames_->fileOf(number)).lexically_normal().lexically_proximate(folder_));
  Json line = Json::object({{"frame", number}, {"time", path.timeOf(index)}, {"file", file}});
  const bool follows = lastIndex_ && *lastIndex_ < index;
  const Shot changes =
      advanceTo(shot_, follows ? path.changesBetween(*lastIndex_, index) : path.shotOf(index));
  lastIndex_ = index;
  const bool resets = index > 0 && path.arrivalOf(index) == Arrival::Cut;
  if (resets) line.add("reset", true);
  const Shot& shot = resets || countThings(shot_) <= kFewThings ? shot_ : changes;
  addShot(line, shot);
  line.add("intrinsics", jsonOf(intrinsicsOf(lens_, shot)));
  const auto& [actions, data] = path.notes();
  if (actions)
    line.add("action", index < std::ssize(*actions) ? Json(nameOf((*actions)[index])) : Json());
  if (const auto found = data.find(number); found != data.end())
    line.add("data", Json::verbatim(found->second));
  file_.write(line.line());
}

}  // namespace gridcast::internal
