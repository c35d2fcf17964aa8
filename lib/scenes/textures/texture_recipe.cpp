#include "scenes/textures/texture_recipe.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/core/text.hpp"
#include "imaging/codec/image_reader.hpp"
#include "imaging/draw/gradient.hpp"
#include "imaging/draw/lettering.hpp"
#include "imaging/draw/pattern.hpp"
#include "imaging/draw/tone.hpp"
#include "scenes/document/scene_keys.hpp"
#include "scenes/textures/face_style.hpp"

namespace gridcast::internal {
namespace {

constexpr Size kDrawnSize{64, 64};

Size sizeOr(const Node& size, Size fallback) {
  if (!size) return fallback;
  if (size.isList()) return size.size(limits::kImageSide);
  const int side = size.integer(1, limits::kImageSide);
  return {side, side};
}

std::vector<Color> readColors(const Node& list, std::size_t least, std::size_t most) {
  std::vector<Color> colors;
  for (const Node& item :
       list.items(fmt::format("a list of {} to {} colours", least, most), least, most)) {
    colors.push_back(item.color());
  }
  return colors;
}

Size sizeOfFile(const Node& name) {
  const fs::path file = name.path();
  if (name.text().find('\\') != std::string::npos && !statusOf(file).exists()) {
    name.fail(
        fmt::format("found {}, with a backslash; write paths with \"/\"", inQuotes(name.text())));
  }
  return blame(name.location(), [&] { return readImageSize(file); });
}

TextureRecipe fileRecipe(const Node& name, const PictureFiles& pictures) {
  const fs::path file = name.path();
  const auto known = pictures.find(file);
  TextureRecipe recipe =
      drawnRecipe(known == pictures.end() ? sizeOfFile(name) : known->second->bitmap.size(), {});
  recipe.file = file;
  recipe.writtenAs = name.text();
  return recipe;
}

TextureRecipe colorRecipe(Color color, Size size) {
  return drawnRecipe(size, [=] { return Bitmap(size, color); });
}

TextureRecipe gradientRecipe(const Node& entry) {
  constexpr std::size_t kMostStops = 256;
  const auto gradient = entry["gradient"].name<Gradient>();
  const Size size = sizeOr(entry["size"], kDrawnSize);
  const std::vector<Color> stops = readColors(entry["colors"], 2, kMostStops);
  const double angle = entry["angle"].number(kAnyNumber, 90);
  return drawnRecipe(size, [=] { return drawGradient(gradient, size, stops, angle); });
}

TextureRecipe patternRecipe(const Node& entry, std::uint64_t seed) {
  PatternStyle style = defaultStyle(entry["pattern"].name<Pattern>());
  style.size = sizeOr(entry["size"], style.size);
  style.count = entry["count"].integer(1, limits::kImageSide, style.count);
  style.seed = seed;
  if (entry["colors"]) {
    const std::vector<Color> colors = readColors(entry["colors"], 1, style.colors.size());
    std::copy(colors.begin(), colors.end(), style.colors.begin());
  }
  return drawnRecipe(style.size, [=] { return drawPattern(style); });
}

/// Refuses keys that belong to another kind of texture, since they would do nothing.
void refuseStrayKeys(const Node& entry, std::string_view kind) {
  const auto only = [&](std::string_view key, std::initializer_list<std::string_view> kinds) {
    if (!entry[key] || hasItem(kinds, kind)) return;
    entry[key].fail(fmt::format(R"(found "{}" with "{}"; it goes only with {})", key, kind,
                                alternatives(kinds)));
  };
  only("fps", {"frames"});
  only("tile", {"atlas"});
  only("crop", {"file", "atlas"});
  only("colors", {"gradient", "pattern"});
  only("angle", {"gradient"});
  only("count", {"pattern"});
  only("size", {"color", "gradient", "pattern"});
}

TextureRecipe sourceRecipe(const Node& entry, std::uint64_t seed, const PictureFiles& pictures) {
  const std::string_view kind = entry.oneOf({"file", "color", "atlas", "gradient", "pattern"});
  if (kind.empty())
    entry.expected("one of the keys file, color, atlas, gradient, pattern or frames in it");
  refuseStrayKeys(entry, kind);
  if (kind == "gradient") return gradientRecipe(entry);
  if (kind == "pattern") return patternRecipe(entry, seed);
  if (kind != "color") return fileRecipe(entry[kind], pictures);
  return colorRecipe(entry[kind].color(),
                     sizeOr(entry["size"], entry["text"] ? kDrawnSize : Size{1, 1}));
}

void readCuts(const Node& entry, TextureRecipe& recipe) {
  Rect& area = recipe.area;
  if (const Node crop = entry["crop"]) {
    area = crop.rect();
    if (!recipe.sourceSize.contains(area.x + area.width - 1, area.y + area.height - 1)) {
      crop.fail(fmt::format("the rectangle reaches outside {}, which is {} x {}",
                            textOf(recipe.file), recipe.sourceSize.width,
                            recipe.sourceSize.height));
    }
  }
  recipe.tile =
      entry["atlas"] ? entry["tile"].size(limits::kImageSide) : Size{area.width, area.height};
  if (area.width % recipe.tile.width != 0 || area.height % recipe.tile.height != 0) {
    entry["tile"].fail(fmt::format(
        "tiles of {} x {} do not divide the atlas, which is {} x {}; \"crop\" selects a part of it",
        recipe.tile.width, recipe.tile.height, area.width, area.height));
  }
}

}  // namespace

TextureRecipe drawnRecipe(Size size, std::function<Bitmap()> draw, std::string writtenAs) {
  return {.draw = std::move(draw),
          .writtenAs = std::move(writtenAs),
          .sourceSize = size,
          .area = {0, 0, size.width, size.height},
          .tile = size};
}

TextureRecipe readTextureRecipe(const Node& entry, std::uint64_t seed,
                                const PictureFiles& pictures) {
  TextureRecipe recipe;
  if (entry.isObject()) {
    entry.allowKeys(keys::kTexture);
    recipe = sourceRecipe(entry, seed, pictures);
    readCuts(entry, recipe);
  } else {
    const bool isColor = entry.text(R"(a file, "#rrggbb" or an object)").starts_with('#');
    recipe = isColor ? colorRecipe(entry.color(), {1, 1}) : fileRecipe(entry, pictures);
  }
  recipe.entry = entry.dump();
  if (recipe.file.empty())
    recipe.writtenAs = fmt::format("{} {}", recipe.entry, entry["pattern"] ? seed : 0);
  recipe.location = entry.location();
  if (entry["name"]) recipe.name = entry["name"].text();
  if (entry["color_key"]) recipe.key = opaque(entry["color_key"].color());
  recipe.flips = readFlips(entry["flip"]);
  if (const Node offset = entry["offset"]) {
    const auto parts = offset.items("[x, y], in whole texels", 2, 2);
    recipe.offset = {parts[0].integer(INT32_MIN, INT32_MAX),
                     parts[1].integer(INT32_MIN, INT32_MAX)};
  }
  if (const Node label = entry["text"]) {
    recipe.label = label.text();
    if (!canLetter(recipe.label)) {
      label.expected(
          fmt::format("up to {} ASCII characters, which are all that the font has", kLongestLabel));
    }
  }
  return recipe;
}

Bitmap TextureRecipe::finish(const Bitmap& source, int tileIndex) const {
  const int across = area.width / tile.width;
  Bitmap bitmap =
      cropped(source, {area.x + tileIndex % across * tile.width,
                       area.y + tileIndex / across * tile.height, tile.width, tile.height});
  if (key) makeClear(bitmap, *key);
  for (const Flip flip : flips) bitmap = flipped(bitmap, flip);
  drawLabel(bitmap, {0, 0, bitmap.width(), bitmap.height()}, label);
  if (offset != Cell{}) shiftRound(bitmap, offset.x, offset.y);
  return bitmap;
}

}  // namespace gridcast::internal
