#pragma once

#include <optional>
#include <string>

#include "base/core/names.hpp"
#include "base/simd/target.hpp"
#include "base/system/file.hpp"
#include "imaging/image/image.hpp"

// Whole images. All but WebP and fast RGB PNGs go through stb_image_write.
namespace gridcast::internal {

enum class ImageFormat { Png, Jpeg, Bmp, Tga, Webp };

enum class PngEffort { Fast, Small };
constexpr Names<2> namesOf(PngEffort /*tag*/) { return {"fast", "small"}; }

struct Encoding {
  ImageFormat format = ImageFormat::Png;
  PngEffort effort = PngEffort::Fast;

  [[nodiscard]] bool isFastPng() const {
    return format == ImageFormat::Png && effort == PngEffort::Fast;
  }
};

std::optional<ImageFormat> imageFormatOf(const fs::path& path);

/// The same, but "-" means PNG and any other name is an Error.
ImageFormat outputFormatOf(const fs::path& path);

/// The image must have 8-bit samples.
std::string encodeImage(const Image& image, Encoding encoding, Simd simd);

}  // namespace gridcast::internal
