#pragma once

#include <memory>
#include <string_view>

#include "output/output.hpp"

namespace gridcast::internal {

/// Where the frames of one output go, in order. Dropped unfinished, it leaves only whole files.
class Sink {
 public:
  virtual ~Sink() = default;
  virtual void write(int frame, std::string_view bytes) = 0;
  virtual void finish() = 0;
};

/// What a stream's header must say.
struct StreamShape {
  Size size;
  int frames = 0;
  double fps = 0;
};

std::unique_ptr<Sink> openSink(const Output& output, const StreamShape& shape);

/// Pipes raw RGB frames into ffmpeg.
std::unique_ptr<Sink> openVideo(const fs::path& path, const StreamShape& shape);

}  // namespace gridcast::internal
