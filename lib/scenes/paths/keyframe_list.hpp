#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/json/node.hpp"

namespace gridcast::internal {

struct Keyframe {
  Node node;
  double time = 0;
};

/// The items of `keyframes` or `events`, whose times must rise. `noun` names one of them.
std::vector<Keyframe> listKeyframes(const Node& list, std::string_view noun,
                                    std::span<const std::string_view> keys, Range times);

}  // namespace gridcast::internal
