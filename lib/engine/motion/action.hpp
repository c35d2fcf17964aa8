#pragma once

#include <cstdint>

#include "base/core/names.hpp"

namespace gridcast::internal {

/// What a walk does between two frames.
enum class Action : std::uint8_t { Forward, Left, Right };
constexpr Names<3> namesOf(Action /*tag*/) { return {"forward", "left", "right"}; }

}  // namespace gridcast::internal
