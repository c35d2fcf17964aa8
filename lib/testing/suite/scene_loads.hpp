#pragma once

#include <future>
#include <span>

#include "testing/recipe/recipe.hpp"
#include "testing/suite/cases.hpp"

namespace gridcast::internal {

/// One variant of a scene file, ready to render.
struct LoadedScene {
  std::unique_ptr<const SourcedScene> source;
  CompareLimits limits;
  bool isAsInFile = false;  ///< No base, variant or option has changed it.
};

/// Loads a scene for the first who asks, and keeps it for as long as anyone holds a copy of this.
using SceneLoad = std::shared_future<LoadedScene>;

/// A load for each case. The cases of one variant share theirs, and the variants of one file share
/// its text, so nothing is read twice. Whoever drops each load after its case keeps memory flat.
std::vector<SceneLoad> planLoads(std::span<const Case> cases, const Overrides& overrides,
                                 ImageCache& cache);

}  // namespace gridcast::internal
