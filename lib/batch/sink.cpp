#include "batch/sink.hpp"

#include "codec/y4m.hpp"
#include "system/output_file.hpp"

namespace gridcast::internal {
namespace {

class FileSequence final : public Sink {
 public:
  explicit FileSequence(NamePattern pattern) : pattern_(std::move(pattern)) {}
  void write(int frame, std::string_view bytes) override {
    writeFile(pattern_.nameOf(frame), bytes);
  }
  void finish() override {}

 private:
  NamePattern pattern_;
};

class Stream final : public Sink {
 public:
  Stream(const fs::path& path, std::string_view header) : file_(path) { file_.write(header); }
  void write(int /*frame*/, std::string_view bytes) override { file_.write(bytes); }
  void finish() override { file_.commit(); }

 private:
  OutputFile file_;
};

}  // namespace

std::unique_ptr<Sink> openSink(const Output& output, const StreamShape& shape) {
  if (output.pattern) return std::make_unique<FileSequence>(*output.pattern);
  if (output.container == Container::Video) return openVideo(output.path, shape);
  return std::make_unique<Stream>(output.path,
                                  output.container == Container::Y4m
                                      ? y4mHeader(shape.size, shape.fps)
                                      : arrayHeader(output.channel, shape.size, shape.frames));
}

}  // namespace gridcast::internal
