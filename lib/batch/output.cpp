#include "batch/output.hpp"

#include <set>

#include "codec/npy.hpp"
#include "core/error.hpp"

namespace gridcast {

Output stillOutput(Channel channel, const fs::path& path, PngEffort effort) {
  Output output{.channel = channel, .encoding = {.effort = effort}, .path = path};
  const std::string extension = extensionOf(path);
  if (channel == Channel::Color) {
    output.encoding.format = outputFormatOf(path);
  } else if (extension == ".npy") {
    output.container = Container::Array;
  } else if (extension != ".png") {
    throw Error({path.string()}, "expected a .npy file to compute with, or a .png to look at");
  }
  return output;
}

Output pathOutput(Channel channel, const fs::path& path, PngEffort effort) {
  const std::string extension = extensionOf(path);
  const bool isColor = channel == Channel::Color;
  const bool hasNumber = path.string().find('%') != std::string::npos;
  Output output{.channel = channel, .encoding = {.effort = effort}, .path = path};
  std::error_code error;
  if (isColor && (isStandardStream(path) || extension == ".y4m" || fs::is_other(path, error))) {
    output.container = Container::Y4m;
  } else if (isColor && (extension == ".mp4" || extension == ".webm" || extension == ".gif")) {
    output.container = Container::Video;
  } else if (extension == ".npy" && !hasNumber) {
    output.container = Container::Stack;
  } else if (!isColor || imageFormatOf(path) || (hasNumber && !fs::is_directory(path, error))) {
    const NamePattern pattern = NamePattern::parse(path.string());
    output = stillOutput(channel, path, effort);
    output.pattern = pattern;
  } else if (extension == ".avi" || extension == ".mkv" || extension == ".mov") {
    throw Error(
        {path.string()},
        "a video must be .mp4, .webm, .gif or .y4m; for other kinds, pipe \"-o -\" into ffmpeg");
  } else {
    output.pattern = NamePattern::inFolder(path);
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

void refuseClashes(std::span<const fs::path> outputs, std::span<const fs::path> inputs) {
  std::set<fs::path> seen;
  for (const fs::path& output : outputs) {
    refuseToOverwrite(output, inputs);
    std::error_code error;
    const fs::path real = fs::weakly_canonical(fs::absolute(output), error);
    if (!seen.insert(error ? output : real).second) {
      throw Error({output.string()},
                  "two outputs would go to this one place; give each its own name");
    }
  }
}

}  // namespace gridcast
