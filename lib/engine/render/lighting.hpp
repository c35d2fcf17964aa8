#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "engine/render/frame.hpp"
#include "engine/render/shadow_map.hpp"

namespace gridcast::internal {

/// The straight line in the world that a span shows. At a row it has come `speed * t` along `way`,
/// where t is the row's distance below the horizon on an upright, and its depth on a level.
struct SpanLine {
  Float3 origin;
  Float3 way;
  float speed = 0;
  Float3 normal;
  float shade = 1;
};

/// A row's distance below the horizon counts for no less than this in a half-space, so that a
/// division by it cannot fail.
constexpr float kLeastSlope = 1e-20F;

/// Keeps the distance to a light that lies on a span above zero.
constexpr float kLeastSquareDistance = 1e-12F;

// One tuned Newton step from a guess in the exponent gives 1 / sqrt(x) to 0.07%, and unlike a
// processor's estimate it is the same everywhere. The numbers are Jan Kadlec's.
constexpr std::uint32_t kRootGuess = 0x5f1ffff9;
constexpr float kRootScale = 0.703952253F;
constexpr float kRootBend = 2.38924456F;

/// A sprite is lit as this point is.
inline Vec3 middleOf(const Sprite& sprite, const Placement& placement) {
  return {placement.position, placement.z + sprite.height / 2};
}

/// A light or the sun, as one frame has it.
struct Lamp {
  bool isSun = false;
  Float3 place;  ///< For the sun, the direction to it.
  float squareRadius = 0;
  float inverseSquareRadius = 0;
  Gain gain{};
  std::optional<ShadowMap> shadows;

  /// The part of a sector that it can reach.
  [[nodiscard]] std::optional<Sector> reach(Sector sector) const;
};

/// All that the painters need to light one frame. It depends on nothing but the frame's shot.
class Lighting {
 public:
  Lighting(const Frame& frame, const Shot& shot, const Threads& threads);

  /// Those that may reach something in view.
  [[nodiscard]] std::span<const Lamp> lamps() const { return lamps_; }

  /// What a span gets before any lamp is added. For the sky and sprites, that is all.
  [[nodiscard]] Gain baseOf(const Span& span) const;
  static bool takesLamps(SurfaceKind kind) {
    return kind != SurfaceKind::Sky && kind != SurfaceKind::Sprite;
  }

  [[nodiscard]] SpanLine lineOf(const Span& span) const;
  [[nodiscard]] Sector sectorOf(const Span& span) const;

  /// On a level at `height`, t is this divided by a row's distance below the horizon.
  [[nodiscard]] float dropTo(double height) const;
  [[nodiscard]] float levelT(double depth) const {
    return LightSpace::bounded(depth / space_.unit());
  }

  /// The row, with its fraction, whose centre would be on the horizon.
  [[nodiscard]] float horizonRow() const;

 private:
  [[nodiscard]] Box findVisibleArea(const Shot& shot);
  void addLamps(const Geometry& geometry, const Shot& shot, const Box& seen,
                const Threads& threads);
  [[nodiscard]] double tAt(const Span& level, int row) const;
  [[nodiscard]] double farthestT(const Span& level) const;
  [[nodiscard]] Gain gainAt(const Geometry& geometry, const Vec3& middle) const;

  const Frame& frame_;
  const World& world_;
  const Camera& camera_;
  LightSpace space_;
  Gain ambient_;
  std::vector<Lamp> lamps_;
  std::unordered_map<int, Gain> sprites_;
};

}  // namespace gridcast::internal
