#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "base/core/error.hpp"
#include "engine/motion/camera_path.hpp"
#include "engine/world/lens.hpp"
#include "engine/world/world.hpp"

namespace gridcast::internal {

constexpr Color kDefaultFloor{0x70, 0x70, 0x70};
constexpr Color kDefaultCeiling{0x38, 0x38, 0x38};
constexpr double kDefaultFps = 30;

/// A file or a drawing that some of a world's textures were made from.
struct TextureSource {
  std::string label;           ///< The file as the scene writes it, or else the name or number.
  std::filesystem::path file;  ///< Empty for a drawing.
  std::string digest;          ///< Of its pixels.
  std::vector<TextureId> textures;
};

/// What a path or a pose takes from the rest of its scene.
struct PathStart {
  Shot base;
  bool baseHasPosition = false;
  bool baseHasHeading = false;
  bool baseHasHeight = false;
  std::optional<double> writtenHeading;  ///< Not wrapped. None for `look_at`.
  bool fovIsFixed = false;               ///< By `--fov`, which overrides keyframes.
  double fps = 0;
  std::uint64_t seed = 0;
};

/// A valid scene: rendering it cannot fail.
struct Scene {
  World world;
  Lens lens;
  std::optional<Shot> still;  ///< The `player`, or else the first frame. A base may have neither.
  PathStart pathStart;
  std::optional<CameraPath> path;
  std::optional<Vec2> blockedAt;  ///< Where a path cannot go on, in a scene that is only for a map.
  std::vector<std::filesystem::path> inputs;  ///< Every file that it was made from.
  std::vector<TextureSource> textureSources;
  std::vector<std::string> mapTextRows;  ///< If the map came from a text file, or was generated.
  Warnings warnings;

  /// The frame of that number, or the still. Throws an Error if there is no such frame.
  [[nodiscard]] Shot shot(std::optional<int> frame = std::nullopt) const;

  /// The height of the eye of an agent that is put down at a point. It stands on whatever is there,
  /// and is as tall as the scene's camera.
  [[nodiscard]] double standingEyeAt(Vec2 point) const;
};

}  // namespace gridcast::internal
