#pragma once

#include <array>
#include <vector>
#include "base/json/node.hpp"
#include "engine/world/world.hpp"
#include "imaging/draw/shapes.hpp"

namespace gridcast::internal {

constexpr double kDefaultSideShade = 0.75;
constexpr double kMostGain = 4;

constexpr Names<2> namesOf(Rounding /*tag*/) { return {"nearest", "down"}; }

/// Whether "north" means the north side of a cell, or the side that is seen when looking north.
enum class FaceNames { Side, View };
constexpr Names<2> namesOf(FaceNames /*tag*/) { return {"side", "view"}; }

/// What a scene does to the textures of each face. It is done once, as they are loaded.
struct FaceStyle {
  double sideShade = kDefaultSideShade;
  std::array<double, 4> sideGains{1, 1, 1, 1};  ///< By Face.
  double floorGain = 1;
  double ceilingGain = 1;
  Rounding rounding = Rounding::Nearest;
  FaceNames names = FaceNames::Side;
  std::vector<Flip> floorFlips;
};

FaceStyle readFaceStyle(const Node& scene);

/// None if the list is missing.
std::vector<Flip> readFlips(const Node& list);

}  // namespace gridcast::internal
