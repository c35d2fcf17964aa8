#pragma once

#include <optional>
#include <string>

#include "frames/output/name_pattern.hpp"
#include "imaging/codec/image_writer.hpp"
#include "ownership/ownership.hpp"

namespace gridcast::internal {

/// What can be known about each pixel.
enum class Channel { Color, Depth, Labels, Ids };
constexpr Names<4> namesOf(Channel /*tag*/) { return {"color", "depth", "labels", "ids"}; }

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
  std::optional<Mark> mark;            ///< If gridcast chose the names of its files.

  [[nodiscard]] fs::path fileOf(int frame) const { return pattern ? pattern->nameOf(frame) : path; }

  /// For the file of that frame, or the one file of all frames.
  // NOLINTNEXTLINE(modernize-use-nodiscard)
  Permit permit(const Ownership& ownership, int frame = 0) const;

  [[nodiscard]] std::string encoded(const Image& image, Simd simd) const;
};

// These tell from its name what an output is, and throw an Error if it can be nothing.
Output stillOutput(Channel channel, const fs::path& path, PngEffort effort);
Output pathOutput(Channel channel, const fs::path& path, PngEffort effort);

/// One picture: the file that the user named, or else a PNG with the name `fallback`.
Output pictureOutput(const std::optional<fs::path>& named, const fs::path& fallback = {});

void writePicture(const Output& output, const Image& image, const Ownership& ownership, Simd simd);

/// The `.npy` header for one frame of a channel, or for a stack of so many.
std::string arrayHeader(Channel channel, Size size, std::optional<int> frames = std::nullopt);

}  // namespace gridcast::internal
