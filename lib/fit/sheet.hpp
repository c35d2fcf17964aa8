#pragma once

#include "fit/result.hpp"
#include "fit/scorer.hpp"

namespace gridcast::internal::fit {

/// The screenshot, the fitted scene and what is unexplained, side by side.
Bitmap sheetOf(const Observation& observed, const Bitmap& fitted, const Residual& residual,
               const std::vector<UnexplainedArea>& areas);

}  // namespace gridcast::internal::fit
