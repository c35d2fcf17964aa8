#pragma once

#include <algorithm>
#include <cmath>

#include "engine/render/frame.hpp"

// The last step from double-precision geometry to the floats that both painters work in.
namespace gridcast::internal {

/// Bounded, so that no product of two of these overflows and no NaN can arise.
inline float toFloat(double value) { return static_cast<float>(std::clamp(value, -1e15, 1e15)); }

/// The largest float below 1. Keeping v under it keeps the foot of a wall from wrapping round.
constexpr float kLastV = 1 - 0x1p-24F;

/// The anisotropic filter takes no more smooth samples than this for a pixel.
constexpr float kMostTaps = 16;

/// The crisp filter takes a pixel to cover no less than this of a texel, since it divides by that.
constexpr float kLeastCover = 1e-6F;

/// Half a step of a bilinear weight, in texels. Weights are rounded down, so without it the centre
/// of a texel could take one step of its neighbour.
constexpr float kHalfWeightStep = 0.5F / kFullWeight;

/// What the smooth filter finds beyond a texture's edge.
enum class Edge { Clamp, Wrap };

struct Edges {
  Edge across;
  Edge down;
};

constexpr Edges edgesOf(SurfaceKind kind, Orientation orientation) {
  if (orientation == Orientation::Level) return {Edge::Wrap, Edge::Wrap};
  return {kind == SurfaceKind::Sky ? Edge::Wrap : Edge::Clamp, Edge::Clamp};
}

/// The share of fog at a depth, from 0 to kFullWeight. The sky, infinitely far, has none.
inline int fogWeight(const std::optional<Fog>& fog, double depth, Orientation orientation) {
  if (!fog || std::isinf(depth) || (orientation == Orientation::Level && !fog->coversLevels))
    return 0;
  const double share = fog->shareAt(depth);
  const auto halfSteps = static_cast<int>(share * (2 * kFullWeight) + 1);
  return halfSteps / 2;  // Rounded to the nearest step, with halves going up.
}

/// The camera's place within its cell. Counting from there keeps floats precise in a large map.
struct LevelOrigin {
  explicit LevelOrigin(const Frame& frame) {
    const Vec2 cells = frame.camera().pose().position / frame.world().cellSize;
    u = toFloat(cells.x - std::floor(cells.x));
    v = toFloat(cells.y - std::floor(cells.y));
  }

  float u;
  float v;
};

/// What one row of a level surface has in common across all columns.
struct LevelRow {
  LevelRow(const Camera& camera, double height, int row)
      : fromHorizon(std::max(std::abs(camera.belowHorizon(row)), Camera::kEdgeRounding)),
        depth(std::abs(camera.pose().z - height) * camera.scale() / fromHorizon) {}

  /// The change of depth from this row to the next, as a share of the depth.
  [[nodiscard]] float stretch() const { return toFloat(1 / fromHorizon); }

  double fromHorizon;
  double depth;
};

/// How a texture lies on a level surface in one column: (u, v) is the origin plus depth times this.
struct LevelMapping {
  LevelMapping(const World& world, const Column& column, const Texture& texture)
      : uPerDepth(toFloat(column.perDepth.x / world.cellSize.x)),
        vPerDepth(toFloat(column.perDepth.y / world.cellSize.y)) {
    if (world.filter == Filter::Nearest) return;
    const Vec2 texels =
        Vec2{1.0 * texture.size().width, 1.0 * texture.size().height} / world.cellSize;
    texelsAlong = toFloat(length(column.perDepth * texels));
    texelsAcross = toFloat(length(column.perColumn * texels));
  }

  float uPerDepth;
  float vPerDepth;
  float texelsAlong = 0;  ///< For each unit of depth, as is the next.
  float texelsAcross = 0;
};

/// How far (u, v) on a level surface moves from one column to the next, for each unit of depth.
struct LevelSpacing {
  LevelSpacing(const World& world, const Column& column)
      : u(toFloat(column.perColumn.x / world.cellSize.x)),
        v(toFloat(column.perColumn.y / world.cellSize.y)) {}

  float u;
  float v;
};

/// The change of an upright surface's depth from one column to the next, as a share of the depth.
/// A line of constant v is so much steeper on the screen for each row that it is off the horizon.
inline float recessionOf(const Span& span, const Column& column) {
  constexpr double kSteepest = 1e6;
  const Vec2 normal{static_cast<double>(span.exposure.normalX),
                    static_cast<double>(span.exposure.normalY)};
  const double facing = std::max(std::abs(dot(column.perDepth, normal)), 1e-12);
  return static_cast<float>(std::min(std::abs(dot(column.perColumn, normal)) / facing, kSteepest));
}

}  // namespace gridcast::internal
