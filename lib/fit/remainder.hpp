#pragma once

#include "fit/result.hpp"
#include "fit/scorer.hpp"

namespace gridcast::internal::fit {

/// How many pixels may differ in a picture that counts as explained.
struct Allowance {
  std::int64_t misses;
  std::int64_t nearMisses;  ///< On top of those.
  bool isCloseUp;           ///< One wall fills the view.

  [[nodiscard]] bool mustBeExact() const { return isCloseUp && nearMisses == 0; }
};

Allowance allowanceFor(const ByFacet<std::int64_t>& shown, std::int64_t pixels, bool hasFineDetail);

/// What a fitted picture leaves unexplained.
struct Remainder {
  std::vector<UnexplainedArea> areas;
  std::int64_t nearMisses = 0;
  std::int64_t scattered = 0;  ///< Outliers in no area, if there are too many for chance.
  bool isSmall = false;        ///< All of it is within the allowance.
};

Remainder remainderOf(const Residual& residual, const Allowance& allowed,
                      const Observation& observed, const Guess& guess, const Scorer& scorer);

}  // namespace gridcast::internal::fit
