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
  void publish() override { file_.publish(); }

 private:
  OutputFile file_;
};

}  // namespace

std::unique_ptr<Sink> openSink(const Output& output, const StreamShape& shape) {
  switch (output.container) {
    case Container::Video: return openVideo(output, shape);
    case Container::Y4m:
      return std::make_unique<Stream>(output.path, y4mHeader(shape.size, shape.fps));
    case Container::Stack:
      return std::make_unique<Stream>(output.path,
                                      arrayHeader(output.channel, shape.size, shape.frames));
    case Container::Picture:
    case Container::Array: break;
  }
  return std::make_unique<FileSequence>(output.pattern.value());
}

}  // namespace gridcast::internal
