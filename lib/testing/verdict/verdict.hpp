#pragma once

#include <array>
#include <string>

#include "base/core/error.hpp"
#include "imaging/codec/picture.hpp"
#include "imaging/compare/compare.hpp"

namespace gridcast::internal {

/// One side of a comparison.
struct PictureFile {
  std::string name;  ///< For messages.
  Picture picture;
  Buffer bytes;  ///< Empty for a picture that was just rendered.
};

PictureFile decodePictureFile(std::string name, Buffer bytes, Simd simd);
PictureFile readPictureFile(const fs::path& file, Simd simd);

struct FileComparison {
  Comparison comparison;
  Warnings warnings;

  /// What was compared in place of each file's image, if its alpha was only an unused byte.
  std::array<std::optional<Image>, 2> opaque;

  [[nodiscard]] const Image& imageOfA(const PictureFile& a) const {
    return opaque[0] ? *opaque[0] : a.picture.image;
  }
  [[nodiscard]] const Image& imageOfB(const PictureFile& b) const {
    return opaque[1] ? *opaque[1] : b.picture.image;
  }
};

/// The verdict of every check. It depends on its arguments alone, and changes nothing. It throws an
/// Error rather than call two files the same of which some part was not compared.
FileComparison compareFiles(const PictureFile& a, const PictureFile& b, const CompareLimits& limits,
                            Simd simd);

}  // namespace gridcast::internal
