#pragma once

#include "fit/samples.hpp"

namespace gridcast::internal::fit {

/// Sets the gains that suit the guess's fog, and the colours that the scene leaves open.
void fitGains(const Samples& samples, Guess& guess);

/// Also finds any darkening with distance.
void fitShading(const Samples& samples, Guess& guess);

/// Looks harder for the darkening, also by the length of the ray. It needs a camera that is about
/// right, and says whether it found a better fog.
bool refitFog(const Samples& samples, Guess& guess);

/// Makes the gains round numbers and finds their rounding, where the pixels agree.
void polishGains(const Samples& samples, Guess& guess);

}  // namespace gridcast::internal::fit
