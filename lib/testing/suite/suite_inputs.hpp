#pragma once

#include "testing/suite/cases.hpp"
#include "testing/suite/layout.hpp"

namespace gridcast::internal {

/// The files that the scenes of the run's suite and of `listedSuites` are made from, whether they
/// run this time or not, drafts and bases included.
std::vector<fs::path> inputsOfSuites(const Layout& layout, std::span<const fs::path> listedSuites,
                                     const Overrides& overrides);

/// A digest of the scenes of these cases, with their maps and textures, that is the same in every
/// checkout of one commit.
std::string digestOfScenes(std::span<const Case> cases, const Overrides& overrides);

std::string digestOfGoldens(std::span<const Case> cases, const fs::path& goldens,
                            const Backend& backend, const Threads& threads);

}  // namespace gridcast::internal
