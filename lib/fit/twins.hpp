#pragma once

#include <optional>
#include "fit/evidence.hpp"

// Close to a wall, an integer distance and a squeezed texture can draw the same picture: each gives
// the texture one height in all columns. So can a correct program that faces the wall squarely.
namespace gridcast::internal::fit {

/// The guess with integer distances in place of any squeezing, at the wall scale that keeps the
/// middle column as it is. Nothing if that column shows no wall.
std::optional<Guess> withWholeDistance(const Evidence& evidence, Guess guess);

/// If a guess has just one of the two faults, the same with the other.
std::optional<Guess> twinOf(const Evidence& evidence, const Guess& guess);

}  // namespace gridcast::internal::fit
