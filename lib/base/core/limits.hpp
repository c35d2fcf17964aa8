#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

/// Input past these is refused before anything large is allocated. docs/scenes.md lists them.
namespace gridcast::internal::limits {

constexpr int kFrameSide = 16384;
constexpr int kImageSide = 16384;
constexpr int kMapSide = 4096;
constexpr int kSupersample = 64;
constexpr int kNesting = 64;
constexpr int kExtends = 16;
constexpr int kFrames = 10'000'000;
constexpr int kTextures = 65'535;
constexpr int kLights = 100'000;
constexpr int kPlacedSprites = 1'000'000;
constexpr int kSolidsInCell = 64;
constexpr int kCorners = 64;
constexpr int kPicturesInList = 4096;  ///< Of an animation, or the views of a sprite.
constexpr int kShift = 32;
constexpr std::size_t kSceneBytes = std::size_t{128} << 20;
constexpr std::size_t kImageBytes = (std::size_t{2} << 30) - 1;
constexpr std::size_t kRequestHeadBytes = std::size_t{64} << 10;
constexpr std::size_t kRequestBodyBytes = std::size_t{4} << 20;
constexpr std::size_t kViewedPixels = std::size_t{8192} * 4096;
constexpr std::int64_t kTexels = std::int64_t{kImageSide} * kImageSide;

inline std::string mapTooLarge() {
  return "the map is larger than the limit of " + std::to_string(kMapSide) + " cells a side";
}

/// Lengths within this range keep every product in the painters finite.
constexpr double kShortestLength = 1e-6;
constexpr double kLongestLength = 1e12;

}  // namespace gridcast::internal::limits
