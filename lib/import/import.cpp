#include "import/import.hpp"

#include <fmt/format.h>

#include "codec/file_facts.hpp"
#include "import/cub.hpp"
#include "import/grid.hpp"
#include "import/tiled.hpp"
#include "scene/scene_reader.hpp"
#include "system/inputs.hpp"
#include "system/output_file.hpp"

namespace gridcast::internal {
namespace {

void validate(const Draft& draft) {
  // The folder may not exist yet, and then no path through it leads anywhere.
  const fs::path folder = fs::weakly_canonical(fs::absolute(draft.file).parent_path());
  Document document = Document::parseScene(draft.text(), {"the imported scene", folder});
  for (const std::string& name : document.root()["textures"].keys()) {
    const Node image = document.root()["textures"][name]["file"];
    if (image)
      document.set(fmt::format("textures.{}.file", name),
                   Json(image.path().lexically_normal().string()).text(), "the imported scene");
  }
  ImageCache cache(bestSimd());
  readScene(document, {}, cache, CameraNeed::Optional);
}

/// A route that runs into a wall is left out; anything else that is wrong stops the import.
void validateTiled(Draft& draft) {
  std::optional<Json> route = std::exchange(draft.route, std::nullopt);
  validate(draft);
  if (!route) return;
  draft.route = std::move(route);
  try {
    validate(draft);
  } catch (const Error& error) {
    draft.route.reset();
    draft.note(fmt::format("left out the polyline \"path\", because of {}", error.what()));
  }
}

void readLevel(const fs::path& level, Draft& draft) {
  const Buffer content = readFile(level, limits::kSceneBytes);
  const std::string_view bytes = content.view();
  const std::string extension = extensionOf(level);
  if (extension == ".cub") {
    importCub(bytes, level, draft);
  } else if (formatNameOf(bytes) == "PNG" || formatNameOf(bytes) == "BMP" || extension == ".png" ||
             extension == ".bmp") {
    importPictureGrid(bytes, level, draft);
  } else if (extension == ".csv" || extension == ".tsv" || extension == ".txt" ||
             isNumberGrid(bytes)) {
    importNumberGrid(bytes, level, draft);
  } else if (extension == ".tmx" || extension == ".tmj" || extension == ".json") {
    importTiled(bytes, level, draft);
    blame({level.string()}, [&] { validateTiled(draft); });
  } else {
    throw Error({level.string()},
                "unknown kind of level; expected .tmx, .tmj, .json or .cub, a grid of numbers, or "
                "a .png or .bmp with one pixel a cell");
  }
}

}  // namespace

std::vector<std::string> importLevel(const fs::path& level, const fs::path& scene,
                                     Overwrite overwrite) {
  Draft draft(scene);
  draft.inputs.push_back(level);
  readLevel(level, draft);

  draft.attachments.push_back({scene, draft.text()});
  const Inputs inputs(draft.inputs);
  for (const Draft::Attachment& file : draft.attachments) {
    inputs.refuseToOverwrite(file.path);
    if (overwrite == Overwrite::No && !isStream(file.path) && isOccupied(resolved(file.path)))
      throw Error({file.path.string()}, "the file exists already; --force overwrites it");
  }
  for (const Draft::Attachment& file : draft.attachments) writeFile(file.path, file.bytes);
  return draft.notes;
}

}  // namespace gridcast::internal
