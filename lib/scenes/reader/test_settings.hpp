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

TestSettings readTestSettings(const Node& test);

}  // namespace gridcast::internal
