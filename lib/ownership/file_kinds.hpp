#pragma once

#include "base/core/names.hpp"
#include "base/system/paths.hpp"

namespace gridcast::internal {

enum class FileKind { Picture, Video, Array, Manifest, Junit, Scene };
constexpr Names<6> namesOf(FileKind /*tag*/) {
  return {"a picture", "a video", "a .npy array", "a manifest", "a JUnit report", "a scene"};
}

/// Whether a file begins as its format says that files of this kind do, whoever wrote it.
bool isOfKind(const fs::path& file, FileKind kind);

}  // namespace gridcast::internal
