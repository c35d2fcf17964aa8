#pragma once

#include "testing/explain/compared_pixels.hpp"

namespace gridcast::internal {

/// Every pixel has the golden's channels in another order.
std::optional<Finding> findExchangedChannels(const ComparedPixels& pixels);

/// Every pixel has the golden's colour.
std::optional<Finding> findChangedAlpha(const ComparedPixels& pixels);

/// The colours of one picture are those of the other times their alpha.
std::optional<Finding> findPremultiplication(const ComparedPixels& pixels);

}  // namespace gridcast::internal
