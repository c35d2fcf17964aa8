#include "frames/batch/sink.hpp"

#include "imaging/codec/y4m.hpp"

namespace gridcast::internal {
namespace {

class FileSequence final : public Sink {
 public:
  FileSequence(const Output& output, const Ownership& ownership)
      : output_(output), ownership_(ownership) {}
  void write(int frame, std::string_view bytes) override {
    OutputFile file = output_.permit(ownership_, frame).open();
    file.write(bytes);
    file.commit();
  }
  void finish() override {}

 private:
  const Output& output_;
  const Ownership& ownership_;
};

class Stream final : public Sink {
 public:
  Stream(const Permit& permit, std::string_view header) : file_(permit.open()) {
    file_.write(header);
  }
  void write(int /*frame*/, std::string_view bytes) override { file_.write(bytes); }
  void finish() override { file_.commit(); }
  void publish() override { file_.publish(); }

 private:
  OutputFile file_;
};

}  // namespace

std::unique_ptr<Sink> openSink(const Output& output, const StreamShape& shape,
                               const Ownership& ownership) {
  switch (output.container) {
    case Container::Video: return openVideo(output, shape, output.permit(ownership));
    case Container::Y4m:
      return std::make_unique<Stream>(output.permit(ownership), y4mHeader(shape.size, shape.fps));
    case Container::Stack:
      return std::make_unique<Stream>(output.permit(ownership),
                                      arrayHeader(output.channel, shape.size, shape.frames));
    case Container::Picture:
    case Container::Array: break;
  }
  return std::make_unique<FileSequence>(output, ownership);
}

}  // namespace gridcast::internal
