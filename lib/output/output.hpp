#pragma once

#include <optional>
#include <string>

#include "codec/image_writer.hpp"
#include "output/name_pattern.hpp"

namespace gridcast::internal {

/// What can be known about each pixel.
enum class Channel { Color, Depth, Labels, Ids };

/// How the frames of a channel are stored.
enum class Container {
  Picture,  ///< An image file for each frame.
  Array,    ///< A `.npy` file for each frame.
  Stack,    ///< One `.npy` file for all frames.
  Y4m,
  Video,  ///< Raw RGB, for ffmpeg.
};

enum class VideoQuality { Low, Normal, High, Lossless };
constexpr Names<4> namesOf(VideoQuality /*tag*/) { return {"low", "normal", "high", "lossless"}; }

struct Output {
  Channel channel = Channel::Color;
  Container container = Container::Picture;
  Encoding encoding;  ///< Of pictures.
  VideoQuality quality = VideoQuality::Normal;
  fs::path path;                       ///< As given.
  std::optional<NamePattern> pattern;  ///< For the files of a path's frames.

  [[nodiscard]] fs::path fileOf(int frame) const { return pattern ? pattern->nameOf(frame) : path; }
};

// These tell from its name what an output is, and throw an Error if it can be nothing.
Output stillOutput(Channel channel, const fs::path& path, PngEffort effort);
Output pathOutput(Channel channel, const fs::path& path, PngEffort effort);

/// The `.npy` header for one frame of a channel, or for a stack of so many.
std::string arrayHeader(Channel channel, Size size, std::optional<int> frames = std::nullopt);

}  // namespace gridcast::internal
