#pragma once

#include <string>
#include <vector>

namespace gridcast::internal {

enum class NpyType { Uint8, Int32, Float32 };

/// All that precedes the values of a C-ordered array of two or more dimensions in a `.npy` file.
std::string npyHeader(NpyType type, const std::vector<int>& shape);

}  // namespace gridcast::internal
