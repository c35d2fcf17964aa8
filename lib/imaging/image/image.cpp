#include "imaging/image/image.hpp"

#include <bit>
#include <cstring>

namespace gridcast::internal {

static_assert(std::endian::native == std::endian::little,
              "16-bit samples, packed texels and .npy files are taken to be little-endian");

Image widened(const Image& image, PixelFormat format) {
  Image wide(image.size(), format);
  for (int y = 0; y < image.size().height; ++y) {
    std::uint8_t* out = wide.row(y);
    for (int x = 0, width = image.size().width; x < width; ++x) {
      const Color color = image.colorAt(x, y);
      if (format == PixelFormat::Rgba8) {
        std::memcpy(out, &color, sizeof color);
        out += sizeof color;
        continue;
      }
      for (const std::uint8_t sample : {color.r, color.g, color.b, color.a}) {
        *out++ = sample;  // Both bytes alike is the sample times 257.
        *out++ = sample;
      }
    }
  }
  return wide;
}

Bitmap toBitmap(const Image& image) {
  if (image.format() == PixelFormat::Rgb8) {  // The usual case, without a choice for each pixel.
    Bitmap bitmap(image.size());
    const std::uint8_t* in = image.row(0);
    for (Color& color : bitmap.values()) {
      std::memcpy(&color, in, sizeof color);  // One byte too many; the last is in the slack.
      color.a = 255;
      in += 3;
    }
    return bitmap;
  }
  return generateBitmap(image.size(), [&](int x, int y) { return image.colorAt(x, y); });
}

Image toImage(const Bitmap& bitmap, PixelFormat format) {
  Image image(bitmap.size(), format);
  std::uint8_t* out = image.row(0);
  for (const Color& color : bitmap.values()) {
    std::memcpy(out, &color, sizeof color);  // An unwanted alpha is overwritten, or in the slack.
    out += bytesPerPixel(format);
  }
  return image;
}

}  // namespace gridcast::internal
