#include "imaging/codec/image_writer.hpp"

#include <cstdlib>

#include "base/core/error.hpp"
#include "imaging/codec/png_encoder.hpp"
#include "imaging/codec/png_file.hpp"
#include "imaging/codec/png_filters.hpp"
#include "imaging/codec/webp.hpp"
#include "imaging/codec/zlib.hpp"

namespace gridcast::internal {
namespace {

/// What the deflate hook needs to know. stb passes it nothing but a global level.
struct PngJob {
  const Image* image = nullptr;
  PngEffort effort = PngEffort::Fast;
  Simd simd = Simd::Scalar;
};
thread_local PngJob currentJob;

/// stb's choice of filter is a global too, so it is told to use none, and rows are filtered here.
std::uint8_t* filterAndDeflate(std::uint8_t* data, int size, int* outSize, int /*level*/) {
  const Image& image = *currentJob.image;
  if (image.format() == PixelFormat::Rgb8) {
    png::filterForMatches({data, image.rowBytes(), image.size().height}, currentJob.simd);
  }
  const std::span<std::uint8_t> rows(data, size);
  const std::size_t capacity = deflateBound(rows.size());
  auto* out = static_cast<std::uint8_t*>(std::malloc(capacity));  // stb frees it.
  if (out == nullptr) return nullptr;
  const auto level =
      currentJob.effort == PngEffort::Small ? DeflateLevel::Tight : DeflateLevel::Fast;
  *outSize = static_cast<int>(deflateStream(memoryOf(rows), level, {out, capacity}).value_or(0));
  if (*outSize > 0) return out;
  std::free(out);
  return nullptr;
}

std::uint32_t chunkChecksum(const std::uint8_t* bytes, int size) {
  return png::crc32(memoryOf(std::span(bytes, size)));
}

}  // namespace
}  // namespace gridcast::internal

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS gridcast::internal::filterAndDeflate
#define STBIW_CRC32 gridcast::internal::chunkChecksum
#include <stb_image_write.h>

namespace gridcast::internal {

std::optional<ImageFormat> imageFormatOf(const fs::path& path) {
  const std::string extension = extensionOf(path);
  if (extension == ".png") return ImageFormat::Png;
  if (extension == ".jpg" || extension == ".jpeg") return ImageFormat::Jpeg;
  if (extension == ".bmp") return ImageFormat::Bmp;
  if (extension == ".tga") return ImageFormat::Tga;
  if (extension == ".webp") return ImageFormat::Webp;
  return std::nullopt;
}

ImageFormat outputFormatOf(const fs::path& path) {
  if (const auto format = imageFormatOf(path)) return *format;
  if (isStream(path)) return ImageFormat::Png;
  throw Error({path}, "unknown image format; the name must end in .png, .webp, .jpg, .bmp or .tga");
}

std::string encodeImage(const Image& image, Encoding encoding, Simd simd) {
  if (encoding.isFastPng() && image.format() == PixelFormat::Rgb8)
    return encodeFastPng(image, simd);

  constexpr int kJpegQuality = 92;
  [[maybe_unused]] static const int kFilter = stbi_write_force_png_filter = 0;
  currentJob = {&image, encoding.effort, simd};

  // stb's own file output does not notice a full disk.
  std::string out;
  const auto append = [](void* text, void* bytes, int size) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
  };
  const auto [width, height] = image.size();
  const auto channels = static_cast<int>(bytesPerPixel(image.format()));
  const std::uint8_t* pixels = image.row(0);
  int written = 0;
  switch (encoding.format) {
    case ImageFormat::Png:
      written = stbi_write_png_to_func(append, &out, width, height, channels, pixels, 0);
      break;
    case ImageFormat::Jpeg:
      written = stbi_write_jpg_to_func(append, &out, width, height, channels, pixels, kJpegQuality);
      break;
    case ImageFormat::Bmp:
      written = stbi_write_bmp_to_func(append, &out, width, height, channels, pixels);
      break;
    case ImageFormat::Tga:
      written = stbi_write_tga_to_func(append, &out, width, height, channels, pixels);
      break;
    case ImageFormat::Webp: return encodeWebp(image, encoding.effort);
  }
  currentJob = {};
  if (written == 0) throw std::bad_alloc();
  return out;
}

}  // namespace gridcast::internal
