#pragma once

#include "testing/explain/discrepancy.hpp"
#include "testing/explain/surface_runs.hpp"
#include "testing/results/explanation.hpp"

namespace gridcast::internal {

// Findings that need the scene. `surfaces` are those of our own picture.

/// The surfaces that match once their textures are rendered mirrored, or upside down.
std::vector<Finding> findMirroredTextures(const Discrepancy& discrepancy,
                                          const SurfaceRuns& surfaces);

/// The columns in which both the top and the foot of a wall moved outwards, or both inwards.
/// One of the pictures must be ours, as for the next.
std::optional<Finding> findWallHeights(const Discrepancy& discrepancy, const SurfaceRuns& surfaces);

/// Whether the changes keep to some directions of face and spare others.
std::optional<Finding> findSparedFaces(std::span<const Change> changes,
                                       const SurfaceRuns& surfaces);

}  // namespace gridcast::internal
