#pragma once

#include "imaging/compare/compare.hpp"
#include "testing/recipe/recipe.hpp"

namespace gridcast::internal {

class Renderer;

/// What both pictures of a pair should show.
struct Subject {
  const SourcedScene& source;
  std::optional<int> frame;
  const Shot& shot;
  bool actualIsOurs;         ///< Otherwise another program drew it.
  bool goldenIsOurs = true;  ///< The same, though the golden may still have a recipe of the scene.
  const Renderer* renderer = nullptr;  ///< One that is aimed at the shot already, if any.

  /// Whether our geometry is that of either picture, to the pixel.
  [[nodiscard]] bool hasOurPicture() const { return actualIsOurs || goldenIsOurs; }

  [[nodiscard]] const Scene& scene() const { return source.scene(); }
};

/// Two pictures that differ.
struct Discrepancy {
  const Image& golden;
  const Image& actual;
  const Comparison& comparison;
  const CompareLimits& limits;
  const std::optional<Subject>& subject;
  Simd simd;
};

}  // namespace gridcast::internal
