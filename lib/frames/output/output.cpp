#include "frames/output/output.hpp"

#include <fmt/format.h>

#include "base/core/error.hpp"
#include "imaging/codec/media_names.hpp"
#include "imaging/codec/npy.hpp"

namespace gridcast::internal {
namespace {

/// A name with no number needs no escapes, but `%%` means in it what it means in a pattern.
fs::path unescaped(const fs::path& path) {
  return isOccupied(path) ? path : pathOf(replaceAll(textOf(path), "%%", "%"));
}

}  // namespace

Permit Output::permit(const Ownership& ownership, int frame) const {
  if (mark) {
    return ownership.chosen(fileOf(frame), *mark,
                            pattern ? "choose another folder" : "name the output yourself");
  }
  const bool isVideo = container == Container::Y4m || container == Container::Video;
  return ownership.named(fileOf(frame), container == Container::Picture ? FileKind::Picture
                                        : isVideo                       ? FileKind::Video
                                                                        : FileKind::Array);
}

std::string Output::encoded(const Image& image, Simd simd) const {
  return blame({path}, [&] { return encodeImage(image, encoding, simd); });
}

Output pictureOutput(const std::optional<fs::path>& named, const fs::path& fallback) {
  if (named) return {.encoding = {outputFormatOf(*named)}, .path = *named};
  return {.path = fallback, .mark = Mark{Purpose::DefaultOutput, textOf(fallback.filename())}};
}

void writePicture(const Output& output, const Image& image, const Ownership& ownership, Simd simd) {
  output.permit(ownership).write(output.encoded(image, simd));
}

Output stillOutput(Channel channel, const fs::path& path, PngEffort effort) {
  Output output{.channel = channel, .encoding = {.effort = effort}, .path = path};
  const std::string extension = extensionOf(path);
  if (extension == ".npy") {
    output.container = Container::Array;
  } else if (channel == Channel::Color) {
    output.encoding.format = outputFormatOf(path);
  } else if (extension != ".png") {
    throw Error({path}, "expected a .npy file to compute with, or a .png to look at");
  }
  return output;
}

Output pathOutput(Channel channel, const fs::path& path, PngEffort effort) {
  const std::string extension = extensionOf(path);
  const bool isColor = channel == Channel::Color;
  // Colour cannot go to numbered folders, so only its file name is searched for a number.
  const bool hasNumber = NamePattern::isAttemptedIn(isColor ? path.filename() : path);
  Output output{.channel = channel, .encoding = {.effort = effort}, .path = path};
  if (isColor && (isStream(path) || extension == ".y4m")) {
    output.container = Container::Y4m;
  } else if (isColor && (extension == ".mp4" || extension == ".webm" || extension == ".gif")) {
    output.container = Container::Video;
  } else if (extension == ".npy" && !hasNumber) {
    output.container = Container::Stack;
    output.path = unescaped(path);
  } else if (isColor && extension == ".npy" && !isFolder(path)) {
    throw Error(
        {textOf(path)},
        "colour cannot go to a .npy file for each frame; leave out the number to get one for all");
  } else if (isColor && extension == ".webp" && !hasNumber) {
    throw Error(
        {path},
        "gridcast writes no animated WebP; choose .webm or .gif, or a pattern such as %04d.webp");
  } else if (!isColor || imageFormatOf(path) || (hasNumber && !isFolder(path))) {
    output = stillOutput(channel, path, effort);
    output.pattern = NamePattern::parse(path);
  } else if (isMediaName(path) && !isFolder(path)) {
    throw Error({path},
                fmt::format("gridcast cannot write {} files; choose .mp4, .webm, .gif, .y4m or "
                            ".npy, or end the name with \"/\" for a folder of PNGs",
                            extension));
  } else {
    output.path = unescaped(path);
    output.pattern = NamePattern::inFolder(output.path);
    output.mark = {Purpose::Frame};
  }
  return output;
}

std::string arrayHeader(Channel channel, Size size, std::optional<int> frames) {
  std::vector shape{size.height, size.width};
  if (frames) shape.insert(shape.begin(), *frames);
  if (channel == Channel::Color) shape.push_back(3);
  return npyHeader(channel == Channel::Depth ? NpyType::Float32
                   : channel == Channel::Ids ? NpyType::Int32
                                             : NpyType::Uint8,
                   shape);
}

}  // namespace gridcast::internal
