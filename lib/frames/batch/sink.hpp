#pragma once

#include <memory>
#include <string_view>

#include "frames/output/output.hpp"

namespace gridcast::internal {

/// Where the frames of one output go, in order. Dropped unfinished, it leaves only whole files.
class Sink {
 public:
  virtual ~Sink() = default;
  virtual void write(int frame, std::string_view bytes) = 0;
  virtual void finish() = 0;

  /// Lets others read what has been written so far, if the format allows that.
  virtual void publish() {}
};

/// What a stream's header must say.
struct StreamShape {
  Size size;
  std::optional<int> frames;  ///< Unknown if the poses are still to come.
  double fps = 0;
};

std::unique_ptr<Sink> openSink(const Output& output, const StreamShape& shape,
                               const Ownership& ownership);

/// Pipes raw RGB frames into ffmpeg.
std::unique_ptr<Sink> openVideo(const Output& output, const StreamShape& shape,
                                const Permit& permit);

}  // namespace gridcast::internal
