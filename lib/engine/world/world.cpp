#include "engine/world/world.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace gridcast::internal {
namespace {

int cellIndex(double position, double cellSize) {
  constexpr double kFarAway = 1e9;
  const int index =
      static_cast<int>(std::clamp(std::floor(position / cellSize), -kFarAway, kFarAway));
  // Rays meet grid lines at index * cellSize, which the rounded quotient can contradict.
  if (position < index * cellSize) return index - 1;
  return position >= (index + 1) * cellSize ? index + 1 : index;
}

}  // namespace

std::string toString(Cell cell) { return fmt::format("({}, {})", cell.x, cell.y); }

TextureId World::frameAt(TextureId texture, double time) const {
  const auto found = animations.find(texture);
  if (found == animations.end()) return texture;
  const auto& [frames, fps] = found->second;
  constexpr double kRounding = 1e-6;  // 0.7 s at 10 fps is 6.999999999999999 frames in binary.
  const auto count = static_cast<double>(frames.size());
  const double turn = std::fmod(std::floor(time * fps + kRounding), count);
  return frames[static_cast<std::size_t>(turn < 0 ? turn + count : turn)];
}

Cell World::cellAt(Vec2 point) const {
  return {cellIndex(point.x, cellSize.x), cellIndex(point.y, cellSize.y)};
}

}  // namespace gridcast::internal
