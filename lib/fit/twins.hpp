#pragma once

#include <optional>
#include "fit/evidence.hpp"

// Guesses with different faults that draw much the same picture when one wall fills the view.
namespace gridcast::internal::fit {

/// The guess with integer distances in place of any squeezing, at the wall scale that keeps the
/// middle column as it is. Nothing if that column shows no wall.
std::optional<Guess> withWholeDistance(const Evidence& evidence, Guess guess);

/// The guess with another fisheye fix, at a wall scale that keeps its walls about as tall.
Guess withFix(const Evidence& evidence, Guess guess, FisheyeFix fix);

/// An integer distance and a squeezed texture both give the texture one height in all columns. If a
/// guess has just one of the two faults, this is the same with the other.
std::optional<Guess> twinOf(const Evidence& evidence, const Guess& guess);

}  // namespace gridcast::internal::fit
