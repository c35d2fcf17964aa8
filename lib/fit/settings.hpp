#pragma once

#include "base/json/writer.hpp"
#include "fit/observation.hpp"
#include "scenes/document/document.hpp"

namespace gridcast::internal::fit {

using SceneEdits = std::vector<std::pair<std::string, Json>>;

/// The scene keys, dotted as for `--set`, that give a guess's conventions. Facets that are not
/// `shown` are left as the scene has them, or made like the face opposite.
SceneEdits settingsOf(const Guess& guess, const ByFacet<std::int64_t>& shown,
                      const Observation& observed, const Node& scene);

/// The members of the merge patch from one scene to another. It always says what the lens is.
std::vector<std::pair<std::string, std::string>> patchBetween(const Document& from,
                                                              const Document& to);

}  // namespace gridcast::internal::fit
