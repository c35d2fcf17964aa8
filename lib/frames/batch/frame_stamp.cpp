#include "frames/batch/frame_stamp.hpp"

#include <fmt/format.h>

#include "base/core/error.hpp"
#include "base/core/limits.hpp"
#include "imaging/codec/file_facts.hpp"
#include "imaging/codec/png_file.hpp"

namespace gridcast::internal {
namespace {

/// Raise it when the stamp changes its meaning. That makes every stored frame stale, so a
/// correction that touches only some frames goes into a test such as `wasDrawnWrongly` or
/// `Corrections`.
constexpr int kStampVersion = 1;

/// Whether version 1.0.0 may have put sprites in the wrong order, or NaN into depth.
bool wasDrawnWrongly(const World& world, const Shot& shot) {
  constexpr double kNearlyFlat = 180 - 1e-6;
  return shot.fov >= 180 ? world.sprites.size() > 1 : shot.fov > kNearlyFlat;
}

/// Readers check a BMP against the size in its header.
void setSizeInHeader(std::string& bmp, std::size_t size) {
  for (int byte = 0; byte < 4; ++byte) bmp[2 + byte] = static_cast<char>(size >> 8 * byte);
}

/// In a PNG it takes the place of the last chunk. Readers of other formats stop before it.
std::string tailWith(std::string_view digest, ImageFormat format) {
  std::string text = fmt::format("{}{} {}", kFrameStampStart, kStampVersion, digest);
  if (format != ImageFormat::Png) return text;
  std::string tail;
  png::appendChunk(tail, "tEXt", text);
  png::appendChunk(tail, "IEND", "");
  return tail;
}

// The structured bindings stop compiling when a struct gains a member, so none can be forgotten.
// What came after version 1.0.0 is added only where it is used, so that stored frames stay current.

void add(Digest& digest, const Solid& solid) {
  // What comes after `isRoof` follows from the rest of the world.
  const auto& [outline, base, top, seeThrough, sides, slanting, topTexture, underside, isRoof,
               textureBase, layer] = solid;
  const auto& [circle, corners] = outline;
  if (circle) digest.add(circle->centre.x, circle->centre.y, circle->radius);
  digest.addBytes(memoryOf(corners));
  digest.add(base, top, seeThrough, topTexture, underside, isRoof);
  digest.addBytes(memoryOf(sides));
  digest.addBytes(memoryOf(slanting));
}

void add(Digest& digest, const Tile& tile, const World& world) {
  const auto& [structure, seeThrough, doorRunsEastWest, mirrorsBack, height, doorOpen, faces, floor,
               ceiling, floorHeight, ceilingHeight, floorRisers, ceilingRisers, frame, solids] =
      tile;
  digest.add(structure, seeThrough, doorRunsEastWest, height, doorOpen, floor, ceiling);
  digest.addBytes(memoryOf(faces));
  if (mirrorsBack) digest.add(mirrorsBack);
  if (frame) digest.addBytes(memoryOf(*frame));
  if (!world.relief) return;
  digest.add(floorHeight, ceilingHeight, solids.size());
  digest.addBytes(memoryOf(floorRisers));
  digest.addBytes(memoryOf(ceilingRisers));
  for (const Solid& solid : solids) add(digest, solid);
}

void add(Digest& digest, const Placement& placement) {
  const auto& [position, z, heading, followsFloor] = placement;
  digest.add(position.x, position.y, z);
  if (heading) digest.add(*heading);
}

void add(Digest& digest, const LightState& state) {
  const auto& [position, intensity, followsFloor] = state;
  digest.add(position.has_value(), intensity);
  if (position) digest.add(position->map.x, position->map.y, position->z);
}

void add(Digest& digest, const Illumination& illumination) {
  if (illumination.isNeutral()) return;
  const auto& [ambient, lights, sun] = illumination;
  digest.add(ambient.r, ambient.g, ambient.b, lights.size());
  for (const auto& [state, radius, color, name] : lights) {
    add(digest, state);
    digest.add(radius, color.r, color.g, color.b);
  }
  if (sun) {
    const auto& [heading, elevation, color, intensity] = *sun;
    digest.add(heading, elevation, color.r, color.g, color.b, intensity);
  }
}

void add(Digest& digest, const Texture& texture) {
  std::size_t texels = 0;
  for (int level = 0; level < texture.levels(); ++level) texels += texture.size(level).area();
  digest.add(texture.size().width, texels * sizeof(Color));
  for (int level = 0; level < texture.levels(); ++level) {
    for (int y = 0; y < texture.size(level).height; ++y)
      digest.addPart(memoryOf(texture.row(y, level)));
  }
}

void add(Digest& digest, const World& world) {
  const auto& [map, tiles, outside, cellSize, wallHeight, textures, filter, sky, fog, sprites,
               solidSprites, animations, relief, illumination] = world;
  digest.add(map.width(), cellSize.x, cellSize.y, wallHeight, filter, sky, tiles.size(),
             textures.size(), sprites.size());
  digest.addBytes(memoryOf(map.values()));
  add(digest, outside, world);
  for (const Tile& tile : tiles) add(digest, tile, world);
  for (const Texture& texture : textures) add(digest, texture);
  if (fog) {
    const auto& [color, start, end, skyShare, curve, most, coversLevels] = *fog;
    digest.add(color.r, color.g, color.b, start, end);
    if (skyShare > 0 || curve != FogCurve::Linear || most < 1 || !coversLevels)
      digest.add(skyShare, curve, most, coversLevels);
  }
  for (const auto& [texture, placement, width, height, name, views, isSolid, glows, isVisible] :
       sprites) {
    digest.add(texture, width, height);
    add(digest, placement);
    if (!views.empty()) digest.addBytes(memoryOf(views));
    if (glows) digest.add(glows);
    if (!isVisible) digest.addBytes("invisible");
  }
  for (const auto& [texture, animation] : animations) {
    digest.add(texture, animation.fps);
    digest.addBytes(memoryOf(animation.frames));
  }
  if (relief) digest.add(relief->sideShade);
  add(digest, illumination);
}

void add(Digest& digest, const Lens& lens) {
  const auto& [resolution, projection, fisheye, calibration, wallScale, rays, strips, supersample,
               minimap, sampleAt, wallHeights, texelColumns, rayStep] = lens;
  digest.add(resolution.width, resolution.height, projection, fisheye, calibration,
             wallScale.value_or(0), rays.value_or(0), strips, supersample, minimap);
  if (sampleAt || wallHeights != WallHeights::Exact || texelColumns != TexelColumns::Down ||
      rayStep)
    digest.add(lens.samplePoint().x, lens.samplePoint().y, wallHeights, texelColumns,
               rayStep.value_or(0));
}

void add(Digest& digest, const Shot& shot, const World& world) {
  const auto& [pose, fov, doors, sprites, pushes, lights, time, visibility] = shot;
  const auto& [position, z, heading, pitch] = pose;
  digest.add(position.x, position.y, z, heading, pitch, fov, doors.size());
  for (const auto& [cell, open] : doors) digest.add(cell.x, cell.y, open);
  for (const auto& [index, placement] : sprites) {
    digest.add(index);
    add(digest, placement);
  }
  if (!pushes.empty() || !lights.empty()) digest.add(sprites.size(), pushes.size());
  for (const auto& [cell, slide] : pushes) digest.add(cell.x, cell.y, slide.x, slide.y);
  for (const auto& [index, state] : lights) {
    digest.add(index);
    add(digest, state);
  }
  if (!world.animations.empty()) digest.add(time);
  for (const auto& [index, isVisible] : visibility) digest.add(index, isVisible);
}

}  // namespace

FrameStamp::FrameStamp(const Scene& scene, std::span<const Output> outputs)
    : world_(scene.world), outputs_(outputs), corrections_(scene, outputs) {
  add(run_, scene.world);
  add(run_, scene.lens);
  for (const Output& output : outputs) {
    run_.add(output.channel, output.container, output.encoding.format, output.encoding.effort);
  }
}

std::string FrameStamp::tailFor(const Shot& shot,
                                std::span<const std::string_view> contents) const {
  Digest digest = run_;
  add(digest, shot, world_);
  if (wasDrawnWrongly(world_, shot)) digest.addBytes("corrected");
  if (corrections_.mayChange(shot)) digest.addBytes("corrected after 1.1");
  for (const std::string_view content : contents) digest.addBytes(content);
  return tailWith(digest.text(), outputs_.front().encoding.format);
}

void FrameStamp::apply(const Shot& shot, std::span<std::string> contents) const {
  // The pictures of the other planes get a stamp with no digest, which marks them as frames.
  for (std::size_t i = 1; i < contents.size(); ++i) {
    if (outputs_[i].container != Container::Picture) continue;
    contents[i].resize(contents[i].size() - png::kChunkOverhead);
    contents[i] += tailWith("plane", ImageFormat::Png);
  }
  std::string& picture = contents.front();
  const ImageFormat format = outputs_.front().encoding.format;
  if (format == ImageFormat::Png) picture.resize(picture.size() - png::kChunkOverhead);
  if (format == ImageFormat::Bmp)
    setSizeInHeader(picture, picture.size() + tailFor(shot, {}).size());
  picture += tailFor(shot, std::vector<std::string_view>(contents.begin(), contents.end()));
}

bool FrameStamp::isCurrent(int frame, const Shot& shot) const {
  std::vector<Buffer> files;
  std::vector<std::string_view> contents;
  try {
    for (const Output& output : outputs_) {
      contents.push_back(
          files.emplace_back(readFile(output.fileOf(frame), limits::kImageBytes)).view());
    }
  } catch (const Error&) {
    return false;
  }
  const std::size_t tailSize = tailFor(shot, {}).size();
  if (contents.front().size() < tailSize) return false;
  const bool isBmp = outputs_.front().encoding.format == ImageFormat::Bmp;
  if (isBmp && numberAt(contents.front(), 2, 4, std::endian::little) != contents.front().size())
    return false;
  contents.front().remove_suffix(tailSize);
  return files.front().view().ends_with(tailFor(shot, contents));
}

}  // namespace gridcast::internal
