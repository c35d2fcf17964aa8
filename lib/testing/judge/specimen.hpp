#pragma once

#include <string>

#include "base/core/error.hpp"
#include "base/system/paths.hpp"
#include "imaging/codec/picture.hpp"
#include "imaging/compare/compare.hpp"

namespace gridcast::internal {

/// One side of a comparison.
struct Specimen {
  std::string name;  ///< For messages.
  Picture picture;
  Buffer file;  ///< Empty for a picture that was just rendered.
};

Specimen decodeSpecimen(std::string name, Buffer file, Simd simd);
Specimen readSpecimen(const fs::path& file, Simd simd);

struct Likeness {
  Comparison comparison;
  Warnings warnings;
};

/// Decides whether two files are the same, for `test` and `diff` alike. It throws an Error rather
/// than call two files the same of which some part was not compared. A specimen whose alpha is only
/// an unused byte may be made opaque.
Likeness compareSpecimens(Specimen& a, Specimen& b, const CompareLimits& limits, Simd simd);

}  // namespace gridcast::internal
