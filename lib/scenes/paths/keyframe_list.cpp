#include "scenes/paths/keyframe_list.hpp"

#include <fmt/format.h>

namespace gridcast::internal {

std::vector<Keyframe> listKeyframes(const Node& list, std::string_view noun,
                                    std::span<const std::string_view> keys, Range times) {
  std::vector<Keyframe> keyframes;
  for (const Node& node : list.items(fmt::format("a list of at least one {}", noun), 1)) {
    if (!node.isObject()) node.expected("a keyframe: an object with \"time\"");
    node.allowKeys(keys);
    const double time = node["time"].number(times);
    constexpr double kShortestGap = 1e-9;  // Keeps speeds finite.
    if (!keyframes.empty() && time - keyframes.back().time < kShortestGap) {
      node["time"].expected(
          fmt::format("a time later than that of the {} before, {}", noun, keyframes.back().time));
    }
    keyframes.push_back({node, time});
  }
  return keyframes;
}

}  // namespace gridcast::internal
