#pragma once

#include "base/core/text.hpp"

namespace gridcast::internal {

/// Windows takes these for devices, whatever follows a dot.
inline bool isDeviceName(std::string_view name) {
  const std::string stem = lowerCase(trimmed(name.substr(0, name.find('.'))));
  const bool isPort = stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) &&
                      stem.back() >= '0' && stem.back() <= '9';
  return isPort || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul";
}

}  // namespace gridcast::internal
