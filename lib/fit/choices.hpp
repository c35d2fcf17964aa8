#pragma once

#include "fit/samples.hpp"

namespace gridcast::internal::fit {

/// Finds which texture each face shows, which way round, and how it is clipped.
void chooseTextures(const Samples& samples, Guess& guess);

/// Finds the conventions that are one of a few, such as where a pixel is sampled.
void chooseSampling(const Samples& samples, Guess& guess);

}  // namespace gridcast::internal::fit
