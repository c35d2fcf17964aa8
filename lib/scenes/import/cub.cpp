#include "scenes/import/cub.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "base/core/limits.hpp"
#include "base/text/text_file.hpp"
#include "scenes/import/cub_file.hpp"
#include "scenes/import/placeholder.hpp"
#include "scenes/import/texture_file.hpp"

namespace gridcast::internal {
namespace {

/// In the order of Face.
constexpr Names<4> kTextureKeys{"NO", "EA", "SO", "WE"};

/// Programs whose library has no transparency leave out a sprite's black pixels instead.
bool hasBlackBackground(const Bitmap& bitmap) {
  bool hasFigure = false;
  for (int y = 0; y < bitmap.height(); ++y) {
    for (int x = 0; x < bitmap.width(); ++x) {
      if (bitmap.at(x, y).a < 255) return false;
      hasFigure = hasFigure || bitmap.at(x, y) != kBlack;
    }
  }
  return hasFigure && bitmap.at(0, 0) == kBlack && bitmap.at(bitmap.width() - 1, 0) == kBlack;
}

class CubReader {
 public:
  CubReader(std::string_view text, const fs::path& level, const ImportOptions& options,
            Draft& draft)
      : level_(level), options_(options), draft_(draft), file_(text, textOf(level), draft) {}

  void read() {
    const CubMap map(file_.rows(), options_.symbols, textOf(level_), draft_);
    readPlane("floor", "F", {"FT", "FL"});
    readPlane("ceiling", "C", {"CT", "CE", "ST"});
    draft_.settings.emplace_back("side_shade", 1);  // The exercise has no shading.
    draft_.settings.emplace_back("player", map.player());
    if (options_.faceNames) draft_.settings.emplace_back("face_names", nameOf(*options_.faceNames));
    readResolution();
    readWalls();

    std::string walls = "1";
    for (const auto& [symbol, extra] : map.extras()) {
      const SymbolMeaning meaning = meaningOf(symbol, extra);
      if (meaning.kind == SymbolKind::Wall || meaning.kind == SymbolKind::Door) walls += symbol;
      draft_.legend.emplace_back(CubMap::sceneSymbol(symbol), entryFor(symbol, meaning));
    }
    for (const auto& [symbol, meaning] : options_.symbols) {
      if (!map.extras().contains(symbol))
        draft_.note(
            fmt::format("the map has no {}, so its --symbol does nothing", inQuotes({&symbol, 1})));
    }
    map.describe(walls, draft_);
    file_.noteUnused(draft_);
  }

 private:
  /// A game takes its paths from the folder that it runs in, which is usually above its levels.
  [[nodiscard]] std::optional<fs::path> findImage(std::string_view name) const {
    const fs::path beside = level_.parent_path();
    for (const fs::path& folder :
         {beside, fs::path("."), beside / "..", beside / "../..", beside / "../../.."}) {
      if (std::error_code error; fs::is_regular_file(folder / pathOf(name), error))
        return folder / pathOf(name);
    }
    return std::nullopt;
  }

  /// Returns the name.
  std::string addTexture(std::string_view name, const CubFile::Field& setting) {
    const std::optional<fs::path> image = findImage(setting.value);
    if (!image) {
      throw Error(setting.location, fmt::format("the texture {} is not beside the level, in a "
                                                "folder above it, or in the working folder",
                                                inQuotes(setting.value)));
    }
    const TextureFile texture =
        blame(setting.location, [&] { return importTextureFile(*image, name, draft_); });
    return draft_.textures.emplace_back(name, texture.reference).first;
  }

  Json colorOrTexture(std::string_view name, const CubFile::Field& setting) {
    if (const auto channels = parseNumbers<std::uint8_t>(setting.value, ',', 3))
      return toHex({(*channels)[0], (*channels)[1], (*channels)[2]});
    if (setting.value.find(',') == std::string_view::npos && pathOf(setting.value).has_extension())
      return addTexture(name, setting);
    throw Error(
        setting.location,
        fmt::format(
            "found {}; expected three numbers from 0 to 255, as in 220,100,0, or an image file",
            inQuotes(setting.value)));
  }

  /// Where a level has both a colour and a picture, the colour is for programs without pictures.
  void readPlane(std::string_view name, std::string_view colorKey,
                 std::initializer_list<std::string_view> pictureKeys) {
    auto setting = file_.take({colorKey});
    if (const auto picture = file_.take(pictureKeys)) {
      if (!setting || findImage(picture->value)) {
        setting = picture;
      } else {
        draft_.note(messageAt({"", picture->location.place},
                              fmt::format("left out the missing picture of the {}", name)));
      }
    }
    if (setting) {
      draft_.settings.emplace_back(name, colorOrTexture(name, *setting));
    } else {
      draft_.note(
          fmt::format("there is no {} line, so the {} has the usual colour", colorKey, name));
    }
  }

  void readResolution() {
    const auto setting = file_.take({"R"});
    if (!setting) return;
    const std::size_t gap = std::min(setting->value.find_first_of(" \t"), setting->value.size());
    const int width = parseNumber<int>(setting->value.substr(0, gap)).value_or(0);
    const int height = parseNumber<int>(trimmed(setting->value.substr(gap))).value_or(0);
    if (std::min(width, height) >= 1 && std::max(width, height) <= limits::kImageSide) {
      draft_.settings.emplace_back("resolution", Json::list({width, height}));
    } else {
      draft_.note(
          fmt::format("{}: left out the resolution {}, which is not two numbers from 1 to {}",
                      setting->location.place, inQuotes(setting->value), limits::kImageSide));
    }
  }

  void readWalls() {
    Json faces = Json::object();
    for (const Face face : kSides) {
      const std::string_view key = kTextureKeys[indexOf(face)];
      if (const auto setting = file_.take({key})) {
        addTexture(nameOf(face), *setting);
      } else {
        draft_.note(fmt::format("there is no {} line, so those faces got a placeholder", key));
        draft_.textures.emplace_back(nameOf(face), placeholderTexture(key.front(), key));
      }
      faces.add(nameOf(face), nameOf(face));
    }
    draft_.legend = {{"#", Json::object({{"wall", faces}})}};
  }

  SymbolMeaning meaningOf(char symbol, const CubMap::Extra& extra) {
    const auto given = options_.symbols.find(symbol);
    if (given != options_.symbols.end() &&
        (given->second.image || given->second.kind == SymbolKind::Open))
      return given->second;
    const auto imageOf = [&](std::initializer_list<std::string_view> keys) {
      const auto setting = file_.take(keys);
      return setting ? findImage(setting->value) : std::nullopt;
    };
    SymbolMeaning meaning{extra.isOnRim ? SymbolKind::Wall : SymbolKind::Sprite};
    if (symbol == 'D') meaning = {SymbolKind::Door, imageOf({"DO", "D", "DR", "DOOR"})};
    if (symbol == '2') meaning.image = imageOf({"S"});
    if (symbol == '2' && meaning.image) meaning.kind = SymbolKind::Sprite;
    if (given != options_.symbols.end()) return {given->second.kind, meaning.image};
    if (!meaning.image) {
      draft_.note(
          fmt::format("{0}: {1} became a {2} with a placeholder for its picture; --symbol "
                      "{3}=KIND[:IMAGE] says what it is",
                      extra.place, inQuotes({&symbol, 1}), nameOf(meaning.kind), symbol));
    }
    return meaning;
  }

  Json entryFor(char symbol, const SymbolMeaning& meaning) {
    if (meaning.kind == SymbolKind::Open) return Json::object();
    // By number, because the symbol may be a slash, or differ from another only in letter case.
    const std::string name = fmt::format("{}{}", nameOf(meaning.kind), static_cast<int>(symbol));
    draft_.textures.emplace_back(name, meaning.image
                                           ? textureFrom(*meaning.image, name, meaning.kind)
                                           : placeholderTexture(symbol, {&symbol, 1}));
    if (meaning.kind != SymbolKind::Sprite) return Json::object({{nameOf(meaning.kind), name}});
    Json sprite = Json::object({{"texture", name}});
    if (!meaning.image) sprite.add("width", 0.4).add("height", 0.4);
    return Json::object({{"sprite", sprite}});
  }

  Json textureFrom(const fs::path& image, std::string_view name, SymbolKind kind) {
    const TextureFile texture = importTextureFile(image, name, draft_);
    if (kind != SymbolKind::Sprite || !hasBlackBackground(texture.bitmap)) return texture.reference;
    draft_.note(fmt::format("took the black of the sprite {} for clear", textOf(image)));
    return Json::object({{"file", texture.reference}, {"color_key", toHex(kBlack)}});
  }

  const fs::path& level_;
  const ImportOptions& options_;
  Draft& draft_;
  CubFile file_;
};

}  // namespace

void importCub(std::string_view bytes, const fs::path& level, const ImportOptions& options,
               Draft& draft) {
  CubReader(plainText(bytes, textOf(level)), level, options, draft).read();
}

}  // namespace gridcast::internal
