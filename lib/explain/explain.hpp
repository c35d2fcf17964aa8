#pragma once

#include "compare/compare.hpp"
#include "results/explanation.hpp"
#include "scene/scene.hpp"

namespace gridcast::internal {

/// Two pictures of a shot that differ, though they have its size.
struct Discrepancy {
  const Scene& scene;
  const Shot& shot;
  const Image& golden;
  const Image& actual;
  const Comparison& comparison;
  bool actualIsOurs;  ///< Otherwise another program drew it, and our geometry is the golden's.
  Simd simd;
};

/// Says what changed, from the geometry behind each pixel.
Explanation explain(const Discrepancy& discrepancy);

/// The map around the camera and some cells, with those outlined.
Image markedMap(const Scene& scene, const Shot& shot, const std::set<Cell>& cells);

/// Settings such as "fisheye cosine", to see what failures share.
std::vector<std::string> traitsOf(const Scene& scene, const Shot& shot);

}  // namespace gridcast::internal
