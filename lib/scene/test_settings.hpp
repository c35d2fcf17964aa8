#pragma once

#include <string>
#include <vector>

#include "compare/limits.hpp"
#include "json/node.hpp"

namespace gridcast::internal {

/// A scene's `test` key.
struct TestSettings {
  CompareLimits limits;
  std::vector<std::string> variants;  ///< Each is safe to put in a file name.
  std::vector<int> frames;
};

TestSettings readTestSettings(const Node& test);

}  // namespace gridcast::internal
