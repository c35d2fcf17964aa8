#pragma once

#include <optional>
#include "fit/samples.hpp"

// Guesses with different faults that draw much the same picture in a close or symmetrical view.
namespace gridcast::internal::fit {

/// The guess at the wall scale that makes the middle column's texture as tall as in `model`, which
/// has the same camera. Nothing if that column shows no wall.
std::optional<Guess> scaledLike(const Observation& observed, Guess guess, const Guess& model);

/// The model with integer distances in place of any squeezing, scaled in that way.
std::optional<Guess> withWholeDistance(const Observation& observed, const Guess& model);

/// Those with one of the guess's faults exchanged for others.
std::vector<Guess> lookalikesOf(const Samples& samples, const Guess& guess);

}  // namespace gridcast::internal::fit
