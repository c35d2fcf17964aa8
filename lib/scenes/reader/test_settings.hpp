#pragma once

#include <string>
#include <vector>

#include "base/json/node.hpp"
#include "imaging/compare/limits.hpp"

namespace gridcast::internal {

/// A scene's `test` key.
struct TestSettings {
  CompareLimits limits;
  std::vector<std::string> variants;  ///< Each is safe to put in a file name.
  std::vector<int> frames;
};

/// From an object that may have no other keys.
CompareLimits readLimitsAlone(const Node& limits);
CompareLimits parseLimits(std::string_view json);

TestSettings readTestSettings(const Node& test);

}  // namespace gridcast::internal
