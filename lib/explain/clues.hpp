#pragma once

#include "explain/explain.hpp"
#include "render/planes.hpp"

// Each of these tests a failed case for one of the ways in which raycasters go wrong.
namespace gridcast::internal {

/// Such as ", and are darker by 12 levels on average", if nearly all changed one way.
std::string brightnessClue(const Discrepancy& discrepancy);

/// The surfaces that would match if their textures were mirrored or turned upside down.
std::vector<std::string> mirrorClues(const Discrepancy& discrepancy, const Surfaces& surfaces);

/// Whether the changes keep to some directions of face and spare others.
std::optional<std::string> faceClue(const std::vector<Change>& changes, const Surfaces& surfaces);

/// Whether the tops and feet of walls moved, which way, and on which side of the picture.
std::optional<std::string> heightClue(const Discrepancy& discrepancy, const Surfaces& surfaces);

}  // namespace gridcast::internal
