#pragma once

#include <utility>

#include "base/core/raster.hpp"
#include "base/system/buffer.hpp"

namespace gridcast::internal {

/// From narrowest to widest: each can hold all the pixels of those before it.
enum class PixelFormat { Rgb8, Rgba8, Rgba16 };

constexpr std::size_t bytesPerPixel(PixelFormat format) {
  return format == PixelFormat::Rgb8 ? 3 : format == PixelFormat::Rgba8 ? 4 : 8;
}

/// The samples of a frame or of a decoded file, with no padding between rows.
class Image {
 public:
  Image() = default;
  /// Takes over `storage`, whose content survives if it is large enough.
  Image(Size size, PixelFormat format, Buffer storage = {})
      : size_(size), format_(format), bytes_(std::move(storage)) {
    bytes_.reset(size.area() * bytesPerPixel(format));
  }

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] PixelFormat format() const { return format_; }
  [[nodiscard]] std::size_t rowBytes() const { return size_.width * bytesPerPixel(format_); }
  [[nodiscard]] std::uint8_t* row(int y) { return bytes_.data() + y * rowBytes(); }
  [[nodiscard]] const std::uint8_t* row(int y) const { return bytes_.data() + y * rowBytes(); }
  [[nodiscard]] std::string_view bytes() const { return bytes_.view(); }

  /// 16-bit samples give their high byte.
  [[nodiscard]] Color colorAt(int x, int y) const {
    const std::uint8_t* pixel = row(y) + x * bytesPerPixel(format_);
    if (format_ == PixelFormat::Rgb8) return {pixel[0], pixel[1], pixel[2]};
    if (format_ == PixelFormat::Rgba8) return {pixel[0], pixel[1], pixel[2], pixel[3]};
    return {pixel[1], pixel[3], pixel[5], pixel[7]};
  }

 private:
  Size size_;
  PixelFormat format_ = PixelFormat::Rgb8;
  Buffer bytes_;
};

/// The same pixels in a wider format.
Image widened(const Image& image, PixelFormat format);

Bitmap toBitmap(const Image& image);

/// `format` is Rgb8, which drops alpha, or Rgba8.
Image toImage(const Bitmap& bitmap, PixelFormat format = PixelFormat::Rgb8);

}  // namespace gridcast::internal
