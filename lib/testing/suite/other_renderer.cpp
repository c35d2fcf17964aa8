#include "testing/suite/other_renderer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/system/process.hpp"
#include "base/system/temporary_folder.hpp"
#include "scenes/paths/shot_writer.hpp"

namespace gridcast::internal {
namespace {

/// The case as one plain scene, so that the program need not know `extends`, variants or paths.
std::string standaloneScene(Document document, const World& world, const Shot& shot) {
  const bool isAnimated = !world.animations.empty();
  for (const std::string_view key : {"test", "path", "player"}) document.set(key, "null", "");
  Json camera = Json::object();
  if (shot.doors.empty() && shot.sprites.empty() && shot.pushes.empty() && shot.lights.empty() &&
      shot.visibility.empty()) {
    addPose(camera, shot.pose);
    document.set("player", camera.text(), "");
  } else {
    addShot(camera, shot);
    if (isAnimated) camera.add("time", shot.time);
    document.set("path.poses", Json::list().push(camera).text(), "");
  }
  if (isAnimated) document.set("time", Json(shot.time).text(), "");
  document.set("fov", Json(shot.fov).text(), "");
  return document.toStandaloneScene();
}

/// In one pass, so that braces in a value are not replaced in their turn.
std::string substitute(std::string_view word,
                       const std::map<std::string_view, std::string>& values) {
  std::string result;
  while (!word.empty()) {
    const auto found = std::find_if(values.begin(), values.end(), [word](const auto& value) {
      return word.starts_with(value.first);
    });
    result += found == values.end() ? word.substr(0, 1) : found->second;
    word.remove_prefix(found == values.end() ? 1 : found->first.size());
  }
  return result;
}

}  // namespace

PictureFile runOtherRenderer(const Case& testCase, const LoadedScene& loaded, const Shot& shot,
                             const OtherRenderer& other, Simd simd) {
  TemporaryFolder folder;
  const fs::path out = folder.path() / "frame.png";
  fs::path scene = fs::absolute(testCase.scene);
  if (testCase.frame || !loaded.isAsInFile) {
    scene = folder.add(scene.filename(), standaloneScene(loaded.source->document(),
                                                         loaded.source->scene().world, shot));
  }
  std::vector<std::string> command;
  for (const std::string& word : other.command) {
    command.push_back(substitute(
        word,
        {{"{scene}", textOf(scene)}, {"{out}", textOf(out)}, {"{name}", testCase.name.bytes()}}));
  }
  Process(command).finish(other.timeLimit);
  if (!statusOf(out).exists())
    throw Error(fmt::format("{} exited with 0 but wrote no picture to {{out}}", command.front()));
  const std::string name = fmt::format("the picture from {}", command.front());
  return decodePictureFile(name, blame({name}, [&] { return readFile(out, limits::kImageBytes); }),
                           simd);
}

}  // namespace gridcast::internal
