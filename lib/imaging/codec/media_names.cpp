#include "imaging/codec/media_names.hpp"

namespace gridcast::internal {
namespace {

constexpr std::string_view kReadableEndings =
    " .apng .bmp .dib .gif .hdr .jfif .jpe .jpeg .jpg .pgm .pic .png .pnm .ppm .psd .tga .webp ";
constexpr std::string_view kOtherEndings =
    " .arw .avif .cr2 .cr3 .dds .eps .mng .nef .pdf .ras .dng .dpx .exr .ff .heic .heif .ico .j2k "
    ".jp2 .jxl .ktx .ktx2 .pam .pbm .pcx .pfm"
    " .qoi .raw .rgb .rgba .sgi .svg .tif .tiff .xbm .xcf .xpm .yuv"
    " .3gp .avi .flv .h264 .m4v .mjpeg .mkv .mov .mp4 .mpeg .mpg .ogv .webm .wmv .y4m"
    " .h5 .hdf5 .npy .npz ";

bool isListed(const fs::path& path, std::string_view extensions) {
  return extensions.find(' ' + extensionOf(path) + ' ') != std::string_view::npos;
}

}  // namespace

bool isReadablePictureName(const fs::path& path) { return isListed(path, kReadableEndings); }

bool isMediaName(const fs::path& path) {
  return isListed(path, kReadableEndings) || isListed(path, kOtherEndings);
}

}  // namespace gridcast::internal
