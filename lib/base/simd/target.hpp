#pragma once

#include <string>
#include <vector>

#include "base/core/names.hpp"

namespace gridcast::internal {

/// `Reference` is the plain painter; the others are Highway's targets.
enum class Simd { Reference, Scalar, Neon, Ssse3, Sse4, Avx2, Avx3 };
constexpr Names<7> namesOf(Simd /*tag*/) {
  return {"reference", "scalar", "neon", "ssse3", "sse4", "avx2", "avx3"};
}

/// What this build can run on this machine, fastest first and ending in `Reference`.
const std::vector<Simd>& supportedSimd();

inline Simd bestSimd() { return supportedSimd().front(); }

/// "avx2, sse4, scalar, reference".
std::string supportedSimdNames();

}  // namespace gridcast::internal
