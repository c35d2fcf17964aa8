#include "imaging/codec/webp.hpp"

#include <fmt/format.h>
#include <webp/demux.h>
#include <webp/encode.h>

#include <cstring>
#include <memory>

#include "base/core/error.hpp"
#include "imaging/codec/file_facts.hpp"

namespace gridcast::internal {
namespace {

[[noreturn]] void failAsDamagedWebp() {
  throw Error("cannot decode this WebP file: it is damaged");
}

/// The length that the container declares for itself.
std::size_t riffBytes(std::string_view bytes) {
  return std::size_t{8} + numberAt(bytes, 4, 4, std::endian::little);
}

/// Some programs keep the label that precedes it in a JPEG.
std::string_view exifOfWebp(const WebPDemuxer* file) {
  constexpr std::string_view kLabel{"Exif\0\0", 6};
  WebPChunkIterator found{};
  if (WebPDemuxGetChunk(file, "EXIF", 1, &found) == 0) return {};
  const std::string_view exif = memoryOf(std::span(found.chunk.bytes, found.chunk.size));
  WebPDemuxReleaseChunkIterator(&found);
  return exif.substr(exif.starts_with(kLabel) ? kLabel.size() : 0);
}

}  // namespace

bool isWebp(std::string_view bytes) {
  return bytes.starts_with("RIFF") && formatNameOf(bytes) == "WebP";
}

bool isLossyWebp(std::string_view bytes) {
  constexpr int kLossy = 1;
  WebPBitstreamFeatures features{};
  return isWebp(bytes) &&
         WebPGetFeatures(bytesOf(bytes), bytes.size(), &features) == VP8_STATUS_OK &&
         features.format == kLossy;
}

Size sizeOfWebp(std::string_view bytes) {
  Size size;
  if (WebPGetInfo(bytesOf(bytes), bytes.size(), &size.width, &size.height) == 0)
    failAsDamagedWebp();
  return checkedSize(size.width, size.height);
}

// The decoder of animations takes a still too, and puts a first frame in its place on the canvas.
Picture decodeWebp(std::string_view bytes) {
  if (bytes.size() < riffBytes(bytes))
    throw Error("truncated image: the WebP file ends before the picture does");
  const Size size = sizeOfWebp(bytes);
  const WebPData data{bytesOf(bytes), bytes.size()};
  const std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder*)> decoder(
      WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
  WebPAnimInfo info{};
  std::uint8_t* samples = nullptr;
  int time = 0;
  if (WebPAnimDecoderGetInfo(decoder.get(), &info) == 0 ||
      Size{static_cast<int>(info.canvas_width), static_cast<int>(info.canvas_height)} != size ||
      WebPAnimDecoderGetNext(decoder.get(), &samples, &time) == 0)
    failAsDamagedWebp();
  Picture picture{Image(size, PixelFormat::Rgba8)};
  std::memcpy(picture.image.row(0), samples, picture.image.bytes().size());
  if (info.frame_count > 1 || isWebp(bytes.substr(riffBytes(bytes))))
    picture.omission = Omission::LaterFrames;
  picture.isTurnedByExif = turnsPicture(exifOfWebp(WebPAnimDecoderGetDemuxer(decoder.get())));
  return picture;
}

std::string encodeWebp(const Image& image, PngEffort effort) {
  const auto [width, height] = image.size();
  if (std::max(width, height) > WEBP_MAX_DIMENSION) {
    throw Error(fmt::format("the picture is {} x {}, and WebP holds at most {} pixels a side",
                            width, height, WEBP_MAX_DIMENSION));
  }
  WebPConfig config;
  WebPPicture picture;
  if (WebPConfigInit(&config) == 0 || WebPPictureInit(&picture) == 0 ||
      WebPConfigLosslessPreset(&config, effort == PngEffort::Small ? 6 : 2) == 0)
    throw Error("this libwebp is not the version that gridcast was built for");
  config.exact = 1;
  WebPMemoryWriter out;
  WebPMemoryWriterInit(&out);
  const std::unique_ptr<WebPMemoryWriter, void (*)(WebPMemoryWriter*)> freesOut(
      &out, WebPMemoryWriterClear);
  const std::unique_ptr<WebPPicture, void (*)(WebPPicture*)> freesPicture(&picture,
                                                                          WebPPictureFree);
  picture.use_argb = 1;
  picture.width = width;
  picture.height = height;
  picture.writer = WebPMemoryWrite;
  picture.custom_ptr = &out;
  const auto take =
      image.format() == PixelFormat::Rgb8 ? WebPPictureImportRGB : WebPPictureImportRGBA;
  if (take(&picture, image.row(0), static_cast<int>(image.rowBytes())) == 0 ||
      WebPEncode(&config, &picture) == 0)
    throw std::bad_alloc();
  return std::string(memoryOf(std::span(out.mem, out.size)));
}

}  // namespace gridcast::internal
