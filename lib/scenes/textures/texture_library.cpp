#include "scenes/textures/texture_library.hpp"

#include <fmt/format.h>

#include "imaging/codec/digest.hpp"
#include "imaging/draw/gradient.hpp"
#include "imaging/draw/tone.hpp"
#include "scenes/document/scene_keys.hpp"

namespace gridcast::internal {

TextureLibrary::TextureLibrary(const Node& scene, std::uint64_t seed, World& world,
                               ImageCache& cache, PictureFiles& pictureFiles)
    : world_(world),
      cache_(cache),
      pictureFiles_(pictureFiles),
      seed_(seed),
      style_(readFaceStyle(scene)) {
  std::vector<std::pair<PictureId, Node>> animations;  // Their frames may be declared after them.
  const auto declare = [&](const Node& entry) {
    const PictureId first =
        entry["frames"] ? addAnimation(entry) : add(readTextureRecipe(entry, seed, pictureFiles));
    if (entry["frames"]) animations.emplace_back(first, entry);
    if (entry["name"]) addName(entry["name"].text(), first, entry["name"]);
    return first;
  };
  const Node textures = scene["textures"];
  if (!textures) {
    for (int i = 0; i < kDefaultTextures; ++i)
      add(drawnRecipe(
          {64, 64}, [=] { return drawDefaultTexture(i, seed); },
          fmt::format("default {} {}", i, seed)));
  } else if (textures.isObject()) {
    hasNumbers_ = false;
    for (const std::string& name : textures.keys())
      addName(name, declare(textures[name]), textures[name]);
  } else {
    for (std::size_t i = 0, count = textures.length("a list, or an object by name"); i < count; ++i)
      declare(textures.at(i));
  }
  declared_ = static_cast<int>(pictures_.size());
  for (const auto& [picture, entry] : animations) readFrames(picture, entry);

  // Only now is it known that they all fit. A damaged file is an error even if nothing uses it.
  for (Source& source : sources_) {
    if (!source.recipe.file.empty()) load(source);
  }
}

TextureLibrary::PictureId TextureLibrary::add(TextureRecipe recipe) {
  const auto area = static_cast<std::int64_t>(Size{recipe.area.width, recipe.area.height}.area());
  const bool isNewFile = !recipe.file.empty() && files_.insert(recipe.file).second;
  const auto texels = isNewFile ? static_cast<std::int64_t>(recipe.sourceSize.area()) : area;
  // Plain colours do not count, or the default floor would push the largest texture over the limit.
  if (texels > 1) texels_ += texels;
  if (texels_ > limits::kTexels) {
    throw Error(
        recipe.location,
        fmt::format(
            "the textures up to {} hold {} pixels; the limit for all together is {} (1 GiB)",
            recipe.file.empty() ? "this one" : textOf(recipe.file), withCommas(texels_),
            withCommas(limits::kTexels)));
  }
  const auto first = static_cast<int>(pictures_.size());
  // Colours and the like that stand outside "textures" have an allowance of their own.
  if (first - declared_ + recipe.tileCount() > limits::kTextures) {
    throw Error(recipe.location,
                fmt::format("there are more textures and atlas tiles than the limit of {}",
                            limits::kTextures));
  }
  for (int tile = 0; tile < recipe.tileCount(); ++tile)
    pictures_.push_back({sources_.size(), tile});
  sources_.push_back({std::move(recipe), nullptr});
  return PictureId{first};
}

/// A blank picture gives it an id.
TextureLibrary::PictureId TextureLibrary::addAnimation(const Node& entry) {
  entry.allowKeys(keys::kTexture);
  for (const std::string& key : entry.keys()) {
    if (entry[key] && key != "frames" && key != "fps" && key != "name")
      entry[key].fail(
          fmt::format(R"(found "{}" with "frames"; give it to the frames' own textures)", key));
  }
  TextureRecipe blank = drawnRecipe(
      {1, 1},
      [] {
        return Bitmap({1, 1}, kBlack);
      },
      toHex(kBlack));
  blank.location = entry.location();
  const PictureId picture = add(std::move(blank));
  animations_[picture].fps = entry["fps"].number({1e-3, 1e6});
  return picture;
}

void TextureLibrary::readFrames(PictureId animation, const Node& entry) {
  const std::string what = fmt::format("a list of 1 to {} textures", limits::kPicturesInList);
  for (const Node& frame : entry["frames"].items(what, 1, limits::kPicturesInList)) {
    const PictureId picture = findStill(frame);
    if (animations_.contains(picture))
      frame.fail("this is an animation itself; expected a still texture");
    animations_[animation].frames.push_back(picture);
  }
}

void TextureLibrary::addName(const std::string& name, PictureId first, const Node& where) {
  if (name.empty() || name.starts_with('#'))
    where.fail("a texture's name cannot be empty or begin with \"#\"");
  if (names_.try_emplace(name, first).first->second != first) {
    where.fail(fmt::format("the name {} is already taken by another texture", inQuotes(name)));
  }
  if (sources_.back().recipe.name.empty()) sources_.back().recipe.name = name;
  const int tiles = sources_.back().recipe.tileCount();
  for (int tile = 0; tile < tiles; ++tile) {
    if (tiles > 1)
      names_.try_emplace(fmt::format("{}:{}", name, tile + 1),
                         PictureId{static_cast<int>(first) + tile});
  }
}

void TextureLibrary::load(Source& source) {
  const TextureRecipe& recipe = source.recipe;
  if (source.image) return;
  if (recipe.file.empty()) {
    source.image = cache_.draw(recipe.writtenAs, recipe.draw);
    return;
  }
  if (!pictureFiles_.contains(recipe.file))
    pictureFiles_[recipe.file] = blame(recipe.location, [&] { return cache_.load(recipe.file); });
  source.image = pictureFiles_.at(recipe.file);
  if (source.image->bitmap.size() != recipe.sourceSize)
    throw Error(recipe.location, "the file changed while it was read");
}

TextureLibrary::PictureId TextureLibrary::numbered(std::int64_t number) const {
  if (!hasNumbers_) {
    throw Error(fmt::format(
        "found texture {}, but \"textures\" is an object and has no numbers; use a name", number));
  }
  if (number < 1 || number > declared_) {
    throw Error(fmt::format("found texture {}, but the scene has {}, counted from 1", number,
                            counted(declared_, "texture")));
  }
  return PictureId{static_cast<int>(number - 1)};
}

TextureLibrary::PictureId TextureLibrary::flatColor(Color color) {
  const auto [entry, isNew] = colors_.try_emplace(toHex(color));
  if (isNew)
    entry->second = add(drawnRecipe(
        {1, 1},
        [color] {
          return Bitmap({1, 1}, color);
        },
        toHex(color)));
  return entry->second;
}

TextureLibrary::PictureId TextureLibrary::find(const Node& reference) {
  if (!reference["frames"]) return findStill(reference);
  reference.allowKeys(keys::kAnimation);
  const PictureId animation = addAnimation(reference);
  readFrames(animation, reference);
  return animation;
}

TextureLibrary::PictureId TextureLibrary::findStill(const Node& reference) {
  if (reference.isNumber()) {
    const int number = reference.integer(INT32_MIN, INT32_MAX);
    return blame(reference.location(), [&] { return numbered(number); });
  }
  const std::string& name = reference.text(R"(a texture: its number, its name, or "#rrggbb")");
  if (name.starts_with('#')) {
    const Color color = reference.color();
    return blame(reference.location(), [&] { return flatColor(color); });
  }
  if (const auto found = names_.find(name); found != names_.end()) return found->second;
  std::vector<std::string_view> known;
  for (const auto& entry : names_) known.push_back(entry.first);
  const auto near = nearName(name, known);
  const std::string hint = near ? fmt::format("; did you mean {}?", inQuotes(*near)) : "";
  reference.expected(
      known.empty() ? R"(a texture's number or "#rrggbb", since no entry of "textures" has a name)"
                    : R"(the name of an entry of "textures")" + hint);
}

TextureLibrary::PictureId TextureLibrary::findOrDefine(const Node& reference) {
  const bool isFile = reference.isText() && !names_.contains(reference.text()) &&
                      pathOf(reference.text()).has_extension();
  return isFile || (reference.isObject() && !reference["frames"])
             ? add(readTextureRecipe(reference, seed_, pictureFiles_))
             : find(reference);
}

std::vector<TextureLibrary::PictureId> TextureLibrary::firstEight() const {
  std::vector<PictureId> pictures(std::min(declared_, kDefaultTextures));
  for (std::size_t i = 0; i < pictures.size(); ++i) pictures[i] = PictureId{static_cast<int>(i)};
  return pictures;
}

TextureId TextureLibrary::use(PictureId picture, Shading shading, Alpha alpha) {
  const TextureId id = useStill(picture, shading, alpha);
  const auto list = animations_.find(picture);
  if (list == animations_.end() || world_.animations.contains(id)) return id;
  Animation& animation = world_.animations[id];
  animation.fps = list->second.fps;
  for (const PictureId frame : list->second.frames)
    animation.frames.push_back(useStill(frame, shading, alpha));
  return id;
}

TextureId TextureLibrary::useAsLevel(PictureId picture, double gain) {
  return use(picture, {.hasFloorFlips = !style_.floorFlips.empty(), .gain = gain}, Alpha::Ignore);
}

TextureId TextureLibrary::useStill(PictureId picture, Shading shading, Alpha alpha) {
  const auto [entry, isNew] = used_.try_emplace({picture, shading.key(), alpha},
                                                static_cast<TextureId>(world_.textures.size()));
  if (!isNew) return entry->second;

  const SourceTile part = pictures_[static_cast<std::size_t>(picture)];
  Source& source = sources_[part.source];
  source.uses.push_back(entry->second);
  load(source);
  world_.textures.push_back(finish(source, part.tile, shading, alpha));
  return entry->second;
}

Texture TextureLibrary::finish(const Source& source, int tile, Shading shading, Alpha alpha) const {
  const double gain = shading.gain * (shading.hasSideShade ? style_.sideShade : 1);
  const std::vector<Flip> flips = shading.hasFloorFlips ? style_.floorFlips : std::vector<Flip>{};
  const Mipmaps mipmaps = mipmapsFor(world_.filter);
  Digest key;
  key.addBytes(source.recipe.entry);
  key.add(tile, gain, style_.rounding, alpha, mipmaps);
  key.addBytes(memoryOf(flips));
  return cache_.finish(source.image->digest + key.text(), [&] {
    Bitmap bitmap = source.recipe.finish(source.image->bitmap, tile);
    for (const Flip flip : flips) bitmap = flipped(bitmap, flip);
    if (gain != 1) shade(bitmap, gain, style_.rounding);
    if (alpha == Alpha::Blend) {
      premultiply(bitmap);
    } else {
      makeOpaque(bitmap);
    }
    return Texture(std::move(bitmap), mipmaps);
  });
}

TextureLibrary::Sides TextureLibrary::findSides(const Node& reference) {
  if (!reference.isObject() || reference["frames"]) {
    const PictureId all = find(reference);
    return {all, all, all, all};
  }
  reference.allowKeys(keys::kFaces);
  Sides sides{};
  for (const Face named : kSides)
    sides[indexOf(style_.names == FaceNames::View ? opposite(named) : named)] =
        find(reference[nameOf(named)]);
  return sides;
}

SideTextures TextureLibrary::useSides(const Sides& sides, Alpha alpha) {
  SideTextures textures{};
  for (const Face face : kSides) {
    const std::size_t side = indexOf(face);
    textures[side] = use(
        sides[side], {.hasSideShade = runsEastWest(face), .gain = style_.sideGains[side]}, alpha);
  }
  return textures;
}

SideTextures TextureLibrary::useSlantingSides(const Sides& sides, Alpha alpha) {
  SideTextures textures{};
  for (std::size_t side = 0; side < sides.size(); ++side)
    textures[side] = use(sides[side], {.gain = style_.sideGains[side]}, alpha);
  return textures;
}

void TextureLibrary::report(Scene& scene) const {
  for (const fs::path& file : files_) {
    scene.inputs.push_back(file);
    const Warnings& warnings = pictureFiles_.at(file)->warnings;
    scene.warnings.insert(scene.warnings.end(), warnings.begin(), warnings.end());
  }
  for (std::size_t index = 0; index < pictures_.size(); ++index) {
    const auto& [recipe, image, uses] = sources_[pictures_[index].source];
    const bool isPlainColor = recipe.file.empty() && recipe.sourceSize.area() == 1;
    if (pictures_[index].tile > 0 || uses.empty() || isPlainColor) continue;
    const std::string name = recipe.name.empty() ? std::to_string(index + 1) : recipe.name;
    scene.textureSources.push_back(
        {recipe.file.empty() ? name : recipe.writtenAs, recipe.file, image->digest, uses});
  }
}

}  // namespace gridcast::internal
