#include "batch/frame_stamp.hpp"

#include <fmt/format.h>

#include "codec/file_facts.hpp"
#include "codec/png_file.hpp"
#include "core/error.hpp"
#include "core/limits.hpp"

namespace gridcast::internal {
namespace {

/// Raise it when the stamp changes its meaning. That makes every stored frame stale, so a
/// correction that touches only some frames goes into `wasDrawnWrongly`.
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

// The structured bindings stop compiling when a struct gains a member, so none can be forgotten.

void add(Digest& digest, const Tile& tile) {
  const auto& [structure, seeThrough, doorRunsEastWest, height, doorOpen, faces, floor, ceiling] =
      tile;
  digest.add(structure, seeThrough, doorRunsEastWest, height, doorOpen, floor, ceiling);
  digest.addBytes(memoryOf(faces));
}

void add(Digest& digest, const Placement& placement) {
  const auto& [position, z] = placement;
  digest.add(position.x, position.y, z);
}

void add(Digest& digest, const World& world) {
  const auto& [map, tiles, outside, cellSize, wallHeight, textures, filter, sky, fog, sprites] =
      world;
  digest.add(map.width(), cellSize.x, cellSize.y, wallHeight, filter, sky, tiles.size(),
             textures.size(), sprites.size());
  digest.addBytes(memoryOf(map.values()));
  add(digest, outside);
  for (const Tile& tile : tiles) add(digest, tile);
  for (const Texture& texture : textures) {
    digest.add(texture.size().width);
    digest.addBytes(memoryOf(texture.texels()));
  }
  if (fog) {
    const auto& [color, start, end] = *fog;
    digest.add(color.r, color.g, color.b, start, end);
  }
  for (const auto& [texture, placement, width, height, name] : sprites) {
    digest.add(texture, width, height);
    add(digest, placement);
  }
}

void add(Digest& digest, const Lens& lens) {
  const auto& [resolution, projection, fisheye, calibration, wallScale, rays, strips, supersample,
               minimap] = lens;
  digest.add(resolution.width, resolution.height, projection, fisheye, calibration,
             wallScale.value_or(0), rays.value_or(0), strips, supersample, minimap);
}

void add(Digest& digest, const Shot& shot) {
  const auto& [pose, fov, doors, sprites] = shot;
  const auto& [position, z, heading, pitch] = pose;
  digest.add(position.x, position.y, z, heading, pitch, fov, doors.size());
  for (const auto& [cell, open] : doors) digest.add(cell.x, cell.y, open);
  for (const auto& [index, placement] : sprites) {
    digest.add(index);
    add(digest, placement);
  }
}

}  // namespace

FrameStamp::FrameStamp(const Scene& scene, std::span<const Output> outputs)
    : world_(scene.world), outputs_(outputs) {
  add(run_, scene.world);
  add(run_, scene.lens);
  for (const Output& output : outputs) {
    run_.add(output.channel, output.container, output.encoding.format, output.encoding.effort);
  }
}

std::string FrameStamp::tailFor(const Shot& shot,
                                std::span<const std::string_view> contents) const {
  Digest digest = run_;
  add(digest, shot);
  if (wasDrawnWrongly(world_, shot)) digest.addBytes("corrected");
  for (const std::string_view content : contents) digest.addBytes(content);
  std::string text =
      fmt::format("gridcast{}frame v{} {:016x}", '\0', kStampVersion, digest.value());
  // Readers of the other formats stop at the end of the picture.
  if (outputs_.front().encoding.format != ImageFormat::Png) return text;
  std::string tail;
  png::appendChunk(tail, "tEXt", text);
  png::appendChunk(tail, "IEND", "");
  return tail;
}

void FrameStamp::apply(const Shot& shot, std::span<std::string> contents) const {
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
