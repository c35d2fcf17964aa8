#include "serve/view/live_scene.hpp"

#include <fmt/format.h>

#include "base/json/writer.hpp"

namespace gridcast::internal {

LiveScene::LiveScene(SceneSource source, Simd simd) : source_(std::move(source)), cache_(simd) {
  if (isStream(source_.file))
    throw Error({inputName(source_.file)},
                "this cannot be read twice; view needs a scene in a file");
  load();
}

int LiveScene::edition() {
  if (watch_.hasChanged()) {
    watch_.renew();
    ++edition_;
  }
  return edition_;
}

void LiveScene::update(const LensSwitches& switches) {
  if (edition() == editionRead_ && switches == switches_) return;
  editionRead_ = edition_;
  switches_ = switches;
  try {
    load();
    problem_.clear();
  } catch (const Error& error) {
    problem_ = error.what();
  }
}

SceneSource LiveScene::source() const {
  SceneSource source = source_;
  const auto set = [&](const std::string& key, std::string_view value, const std::string& option) {
    source.overrides.settings.push_back({key, std::string(value), option});
  };
  if (switches_.fisheye) set("fisheye", nameOf(*switches_.fisheye), "--fisheye");
  if (switches_.projection) set("projection", nameOf(*switches_.projection), "--projection");
  if (switches_.filter) set("filter", nameOf(*switches_.filter), "--set");
  if (switches_.rays) set("rays", std::to_string(*switches_.rays), "--set");
  if (switches_.fov) set("fov", Json(*switches_.fov).text(), "--fov");
  source.overrides.fovIsFixed |= switches_.fov.has_value();
  return source;
}

void LiveScene::load() {
  const auto [file, overrides] = source();
  // The files of a broken scene join those of the last good one, since it may not name them all.
  FileWatch used;
  const auto noteFile = [&](const fs::path& path) {
    used.add(path);
    watch_.add(path);
  };
  Document document = Document::loadScene(file, noteFile);
  overrides.applyTo(document);
  for (const fs::path& path : document.namedFiles()) noteFile(path);
  auto scene = std::make_shared<const Scene>(readScene(document, overrides, cache_));
  if (const Size size = scene->lens.resolution; size.area() > limits::kViewedPixels) {
    throw Error({source_.file, "/resolution"},
                fmt::format("{} x {} is more than the {} pixels that a page can show; give --size",
                            size.width, size.height, withCommas(limits::kViewedPixels)));
  }
  for (const fs::path& path : scene->inputs) used.add(path);
  // A change during the reading must count as an edition, though the new watch may not see it.
  static_cast<void>(edition());
  watch_ = std::move(used);
  scene_ = std::move(scene);
}

}  // namespace gridcast::internal
