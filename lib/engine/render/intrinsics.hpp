#pragma once

#include <optional>

#include "engine/world/lens.hpp"
#include "engine/world/shot.hpp"

namespace gridcast::internal {

/// A pinhole camera, in pixels. Their centres lie at halves, so the middle of the picture is (W/2,
/// H/2).
struct Intrinsics {
  Vec2 focal;
  Vec2 centre;
};

/// Nothing if the lens is no pinhole.
std::optional<Intrinsics> intrinsicsOf(const Lens& lens, const Shot& shot);

}  // namespace gridcast::internal
