#pragma once

#include "fit/scorer.hpp"

namespace gridcast::internal::fit {

/// Pixels of one colour along the ends of the walls, which belong to neither side.
struct Seam {
  Color color;
  std::vector<Cell> pixels;
};

/// `residual` is the guess's.
std::optional<Seam> findSeam(const Residual& residual, const Observation& observed,
                             const Guess& guess, const Scorer& scorer);

}  // namespace gridcast::internal::fit
