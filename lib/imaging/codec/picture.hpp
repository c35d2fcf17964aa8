#pragma once

#include <optional>

#include "base/core/names.hpp"
#include "imaging/image/image.hpp"

namespace gridcast::internal {

/// What a file holds that an Image cannot.
enum class Omission { LaterFrames, HighRange, Layers };
constexpr Names<3> namesOf(Omission /*tag*/) {
  return {"the frames of an animation after its first",
          "the range and precision of HDR samples beyond 8 bits",
          "the layers and extra channels of a Photoshop file"};
}

/// A decoded image file.
struct Picture {
  Image image;
  std::optional<Omission> omission;

  /// Alpha comes from the fourth byte of a BMP whose header says that it is unused. Some programs
  /// keep alpha there all the same, and others leave whatever their frame buffer held.
  bool alphaIsSpareByte = false;

  /// EXIF data asks viewers to turn or mirror it. The image is as it is stored.
  bool isTurnedByExif = false;
};

constexpr std::string_view kExifWarning =
    "its EXIF data asks viewers to rotate or mirror it, but gridcast takes the pixels as they are "
    "stored";

}  // namespace gridcast::internal
