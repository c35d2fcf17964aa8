#include "serve/view/render_command.hpp"

#include "base/system/shell.hpp"
#include "scenes/paths/shot_update.hpp"
#include "scenes/paths/shot_writer.hpp"

namespace gridcast::internal {
namespace {

using Words = std::vector<std::string>;

void addSetting(Words& words, const std::string& key, const std::string& value) {
  words.insert(words.end(), {"--set", key + '=' + value});
}

/// Each becomes a `--set`, as these keep their order. `--fov` stays, since it also beats keyframes.
void addOverrides(Words& words, const Overrides& overrides) {
  std::optional<std::string> fov;
  for (const auto& [key, value, option] : overrides.settings) {
    if (option == "--fov") {
      fov = value;
    } else {
      addSetting(words, key, value);
    }
  }
  if (fov) words.insert(words.end(), {"--fov", *fov});
}

bool changesOnlyCamera(const Shot& shot) {
  return shot.doors.empty() && shot.sprites.empty() && shot.pushes.empty() && shot.lights.empty() &&
         shot.visibility.empty();
}

void addShotWords(Words& words, const Scene& scene, const Shot& shot) {
  if (!changesOnlyCamera(shot)) {
    addSetting(words, "path", Json::object({{"poses", Json::list({wholePoseOf(shot)})}}).text());
    words.insert(words.end(), {"--frame", "0"});
    return;
  }
  Json player = Json::object();
  addPose(player, shot.pose);
  addSetting(words, "player", player.text());
  if (scene.path) addSetting(words, "path", "null");
  const Shot& base = scene.pathStart.base;
  if (shot.fov != base.fov) addSetting(words, "fov", Json(shot.fov).text());
  if (shot.time != base.time) addSetting(words, "time", Json(shot.time).text());
}

}  // namespace

std::string renderCommandFor(const SceneSource& source, const Scene& scene, const Shot& shot,
                             std::optional<int> frame, Channel channel) {
  Words words{"gridcast", "render", fileWord(source.file)};
  addOverrides(words, source.overrides);
  if (frame) {
    words.insert(words.end(), {"--frame", std::to_string(*frame)});
  } else {
    addShotWords(words, scene, shot);
  }
  // With no -o, `render` chooses a name and so replaces no file that is not its own.
  if (channel != Channel::Color) {
    const std::string name(nameOf(channel));
    words.insert(words.end(),
                 {"--" + name, fileWord(source.file.stem().concat('.' + name + ".png"))});
  }
  return shellCommand(words);
}

}  // namespace gridcast::internal
