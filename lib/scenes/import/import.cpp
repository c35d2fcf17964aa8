#include "scenes/import/import.hpp"

#include <fmt/format.h>

#include "base/system/temporary_folder.hpp"
#include "base/text/text_file.hpp"
#include "imaging/codec/file_facts.hpp"
#include "ownership/ownership.hpp"
#include "scenes/import/cub.hpp"
#include "scenes/import/grid.hpp"
#include "scenes/import/tiled.hpp"
#include "scenes/map/foreign_map.hpp"
#include "scenes/reader/scene_reader.hpp"

namespace gridcast::internal {
namespace {

void validate(const Draft& draft) {
  // The folder may not exist yet, and then no path through it leads anywhere.
  const fs::path folder = fs::weakly_canonical(fs::absolute(draft.file).parent_path());
  Document document = Document::parseScene(draft.text(), {"the imported scene", folder});
  // Converted textures are not written until all is well, so copies stand in for them.
  std::optional<TemporaryFolder> copies;
  for (const std::string& name : document.root()["textures"].keys()) {
    const Node image = document.root()["textures"][name]["file"];
    if (!image) continue;
    fs::path file = image.path().lexically_normal();
    for (const Draft::Attachment& attachment : draft.attachments) {
      if (draft.referenceTo(attachment.path) != image.text()) continue;
      file =
          (copies ? *copies : copies.emplace()).add(attachment.path.filename(), attachment.bytes);
    }
    document.set(fmt::format("textures.{}.file", name), Json(textOf(file)).text(),
                 "the imported scene");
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

/// A file with another ending may be a grid too, but is not told why it is none.
constexpr auto kGridEndings =
    keyList(".csv", ".tsv", ".txt", ".json", ".c", ".cc", ".cpp", ".cs", ".go", ".h", ".hpp",
            ".java", ".js", ".lua", ".py", ".rs", ".ts");

enum class LevelKind { Cub, Tiled, Picture, Numbers };

LevelKind kindOfLevel(const fs::path& level, std::string_view bytes) {
  const std::string extension = extensionOf(level);
  if (extension == ".cub") return LevelKind::Cub;
  if (hasItem(kGridFormats, formatNameOf(bytes)) || extension == ".png" || extension == ".bmp" ||
      extension == ".webp")
    return LevelKind::Picture;
  const bool isJsonObject =
      extension == ".json" && trimmed(plainText(bytes, textOf(level))).starts_with('{');
  if (extension == ".tmx" || extension == ".tmj" || extension == ".xml" || isJsonObject)
    return LevelKind::Tiled;
  if (hasItem(kGridEndings, extension) || isNumberGrid(bytes)) return LevelKind::Numbers;
  throw Error({level},
              "unknown kind of level; expected .tmx, .tmj, .json or .cub, a grid of numbers, or "
              "a .png, .webp or .bmp with one pixel a cell");
}

void refuseOptionsOfOtherKinds(const ImportOptions& options, LevelKind kind,
                               const fs::path& level) {
  if (kind != LevelKind::Cub && (!options.symbols.empty() || options.faceNames))
    throw Error({level}, "--symbol and --face-names go only with a .cub level");
  if (kind != LevelKind::Tiled &&
      (options.layerNames != ImportOptions().layerNames || options.project))
    throw Error({level}, "--walls, --floor, --ceiling and --project go only with a Tiled map");
}

void readLevel(const fs::path& level, const ImportOptions& options, Draft& draft) {
  const Buffer content = readFile(level, limits::kSceneBytes);
  const std::string_view bytes = content.view();
  const LevelKind kind = kindOfLevel(level, bytes);
  refuseOptionsOfOtherKinds(options, kind, level);
  switch (kind) {
    case LevelKind::Cub: return importCub(bytes, level, options, draft);
    case LevelKind::Tiled:
      importTiled(bytes, level, options, draft);
      return blame({level}, [&] { validateTiled(draft); });
    case LevelKind::Picture: return importPictureGrid(bytes, level, draft);
    case LevelKind::Numbers: return importNumberGrid(bytes, level, draft);
  }
}

}  // namespace

std::vector<std::string> importLevel(const fs::path& level, const fs::path& scene,
                                     const ImportOptions& options) {
  Draft draft(scene);
  draft.inputs.push_back(level);
  readLevel(level, options, draft);

  const Ownership ownership(draft.inputs);
  const auto permitFor = [&](const fs::path& file) {
    if (options.overwrite == Overwrite::No) ownership.fresh(file, "--force overwrites it");
    if (file == scene) return ownership.named(file, FileKind::Scene);
    return ownership.chosen(file, {Purpose::ImportedTexture, textOf(file.filename())},
                            "give the scene another name");
  };
  draft.attachments.push_back({scene, draft.text()});
  std::vector<Permit> permits;
  for (const Draft::Attachment& file : draft.attachments) permits.push_back(permitFor(file.path));
  for (std::size_t i = 0; i < permits.size(); ++i) permits[i].write(draft.attachments[i].bytes);
  return draft.notes;
}

}  // namespace gridcast::internal
