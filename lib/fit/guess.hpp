#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include "engine/world/lens.hpp"
#include "engine/world/world.hpp"

namespace gridcast::internal::fit {

/// A surface that has a gain of its own. The first four are as in Face.
enum class Facet { North, East, South, West, Floor, Ceiling, Other };
constexpr std::size_t kFacets = 7;
constexpr Names<kFacets> namesOf(Facet /*tag*/) {
  return {"north", "east", "south", "west", "floor", "ceiling", "other"};
}
constexpr Facet facetOf(Face side) { return static_cast<Facet>(side); }
constexpr bool isWall(Facet facet) { return facet < Facet::Floor; }

template <class T>
struct ByFacet {
  std::array<T, kFacets> values{};

  T& operator[](Facet facet) { return values[static_cast<std::size_t>(facet)]; }
  const T& operator[](Facet facet) const { return values[static_cast<std::size_t>(facet)]; }
  [[nodiscard]] T sum() const { return std::accumulate(values.begin(), values.end(), T{}); }
};

inline constexpr std::array kShadedFacets{Facet::North, Facet::East,  Facet::South,
                                          Facet::West,  Facet::Floor, Facet::Ceiling};

/// The flips of a floor's texture, which are applied in this order.
struct FloorFlips {
  bool diagonal = false;
  bool horizontal = false;
  bool vertical = false;
};

/// The choices that a correct program may make. Each is a scene key.
struct Conventions {
  Vec2 offset;      ///< From the scene's position, in cells.
  double turn = 0;  ///< From its heading.
  double fov = 66;
  std::optional<double> wallScale;
  Projection projection = Projection::Planar;
  Vec2 sampleAt{0.5, 0.5};
  WallHeights wallHeights = WallHeights::Exact;
  TexelColumns texelColumns = TexelColumns::Down;
  std::optional<double> rayStep;
  bool turnsNames = false;  ///< It has the other `face_names` than the scene.
  ByFacet<double> gains{{1, 1, 1, 1, 1, 1, 1}};
  Rounding rounding = Rounding::Nearest;
  std::optional<Fog> fog;
  FloorFlips floorFlips;
  ByFacet<std::optional<Color>> colors;  ///< Of a floor or ceiling that the scene leaves open.
};

enum class FisheyeFix { Once, Never, Twice };
enum class WholeDistance { No, AfterFix, BeforeFix };
enum class SwappedAxes { None, Position, Pose, Map, MapAndPosition };

/// What becomes of the texture of a wall that is taller than the screen.
enum class Clipping { Right, Squeezed, FromTop };

/// The faces whose texture is turned over with width - x, and so read one column too far.
enum class LateFaces { None, NorthAndEast, SouthAndWest };

/// What no correct program does. The default is none.
struct Faults {
  FisheyeFix fix = FisheyeFix::Once;
  FisheyeFix floorFix = FisheyeFix::Once;  ///< Of floors and ceilings.
  WholeDistance wholeDistance = WholeDistance::No;
  SwappedAxes axes = SwappedAxes::None;
  bool mirrorsView = false;
  bool flipsView = false;
  std::array<bool, 4> mirrors{};  ///< By Face, as are the next two.
  std::array<bool, 4> flips{};
  std::array<Face, 4> textureFrom = kSides;
  Clipping clipping = Clipping::Right;
  LateFaces lateFaces = LateFaces::None;

  [[nodiscard]] bool isLate(Face side) const {
    const bool isFirstPair = side == Face::North || side == Face::East;
    return lateFaces == (isFirstPair ? LateFaces::NorthAndEast : LateFaces::SouthAndWest);
  }
  [[nodiscard]] bool swapsPosition() const {
    return axes != SwappedAxes::None && axes != SwappedAxes::Map;
  }
  [[nodiscard]] bool movesWalls() const {
    return fix != FisheyeFix::Once || wholeDistance != WholeDistance::No ||
           axes != SwappedAxes::None || mirrorsView;
  }

  /// The number of separate mistakes.
  [[nodiscard]] int count() const {
    const std::array<bool, 4> none{};
    const std::array found{fix != FisheyeFix::Once || floorFix != FisheyeFix::Once,
                           wholeDistance != WholeDistance::No,
                           axes != SwappedAxes::None,
                           mirrorsView,
                           flipsView,
                           mirrors != none,
                           flips != none,
                           textureFrom != kSides,
                           clipping != Clipping::Right,
                           lateFaces != LateFaces::None};
    return static_cast<int>(std::count(found.begin(), found.end(), true));
  }
};

/// What a fog grows with. A scene has only the first.
enum class FogRange { Depth, RayLength };

/// How another program may have drawn a level.
struct Guess {
  Conventions conventions;
  Faults faults;
  FogRange fogRange = FogRange::Depth;
};

}  // namespace gridcast::internal::fit
