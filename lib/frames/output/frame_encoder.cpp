#include "frames/output/frame_encoder.hpp"

#include "base/system/interrupt.hpp"
#include "frames/output/plane_pictures.hpp"
#include "imaging/codec/y4m.hpp"

namespace gridcast::internal {
namespace {

/// Below this many samples, starting threads takes longer than they save.
constexpr std::size_t kLeastParallelArea = 500'000;

Threads worthUsing(const Lens& lens, Threads threads) {
  const std::size_t samples = lens.resolution.area() * lens.supersample * lens.supersample;
  return samples < kLeastParallelArea ? Threads(1) : threads;
}

bool isFastPng(const Output& output) {
  return output.channel == Channel::Color && output.container == Container::Picture &&
         output.encoding.isFastPng();
}

void paintPlane(const Renderer& renderer, const Threads& threads,
                const Plane<std::uint8_t>& color) {
  constexpr int kRowsATask = 32;
  const int height = renderer.size().height;
  std::vector<Buffer> scratch(threads.count());
  threads.forEach((height + kRowsATask - 1) / kRowsATask, [&](int task, int worker) {
    const Rows rows{task * kRowsATask, std::min(height, (task + 1) * kRowsATask)};
    renderer.fill(rows, {color}, scratch[worker]);
  });
}

}  // namespace

void paintImage(const Renderer& renderer, const Threads& threads, Image& image) {
  if (image.size() != renderer.size()) image = Image(renderer.size(), PixelFormat::Rgb8);
  paintPlane(renderer, threads, planeOf(image));
}

FrameEncoder::FrameEncoder(const World& world, const Lens& lens, Simd simd, Threads threads)
    : renderer_(world, lens, simd), threads_(worthUsing(lens, threads)), png_(simd) {}

void FrameEncoder::aim(const Shot& shot) {
  renderer_.aim(shot, threads_);
  hasSurfaces_ = false;
}

void FrameEncoder::encode(const Output& output, std::string& out) {
  if (output.channel == Channel::Color) {
    encodeColor(output, out);
  } else {
    encodeSurfaces(output, out);
  }
}

void FrameEncoder::save(const Output& output, const Ownership& ownership) {
  const Permit permit = output.permit(ownership);
  OutputFile file = permit.open();
  bool isStart = output.mark.has_value();
  const auto write = [&](std::string_view bytes) {
    stopIfInterrupted();
    if (std::exchange(isStart, false)) return file.write(permit.marked(std::string(bytes)));
    file.write(bytes);
  };
  if (isFastPng(output)) {
    paintFastPng(write);
  } else {
    std::string bytes;
    encode(output, bytes);
    write(bytes);
  }
  file.commit();
}

void FrameEncoder::paintFastPng(const PngEncoder::Write& write) {
  const auto paint = [this](Rows rows, std::uint8_t* rgb, std::size_t stride, Buffer& scratch) {
    renderer_.fill(rows, {.color = {rgb, stride, rows.top}}, scratch);
  };
  png_.encode(renderer_.size(), paint, threads_, write);
}

void FrameEncoder::encodeColor(const Output& output, std::string& out) {
  const Size size = renderer_.size();
  if (output.container != Container::Picture && output.container != Container::Y4m) {
    const std::string header =
        output.container == Container::Array ? arrayHeader(Channel::Color, size) : "";
    out.resize(header.size() + 3 * size.area());
    header.copy(out.data(), header.size());
    const Plane<std::uint8_t> color{reinterpret_cast<std::uint8_t*>(&out[header.size()]),
                                    std::size_t{3} * size.width};
    if (threads_.count() > 1) return paintPlane(renderer_, threads_, color);
    renderer_.fill({0, size.height}, {color}, scratch_);
  } else if (output.container == Container::Y4m) {
    paintImage(renderer_, threads_, image_);
    encodeY4mFrame(image_, renderer_.simd(), out);
  } else if (isFastPng(output)) {
    out.clear();
    paintFastPng([&](std::string_view bytes) { out += bytes; });
  } else {
    paintImage(renderer_, threads_, image_);
    out = output.encoded(image_, renderer_.simd());
  }
}

void FrameEncoder::encodeSurfaces(const Output& output, std::string& out) {
  const Size size = renderer_.size();
  if (surfaces_.depth.size() != size) surfaces_ = Surfaces(size);
  if (!std::exchange(hasSurfaces_, true))
    renderer_.fill({0, size.height}, surfaces_.planes(), scratch_);
  const Channel channel = output.channel;
  if (output.container == Container::Picture) {
    const Bitmap picture = channel == Channel::Depth
                               ? depthPicture(surfaces_, renderer_.frame().world().wallHeight)
                           : channel == Channel::Ids ? idPicture(surfaces_)
                                                     : labelPicture(surfaces_);
    out = output.encoded(toImage(picture), renderer_.simd());
    return;
  }
  out.clear();
  if (output.container == Container::Array) out += arrayHeader(channel, size);
  out += channel == Channel::Depth ? memoryOf(surfaces_.depth.values())
         : channel == Channel::Ids ? memoryOf(surfaces_.ids.values())
                                   : memoryOf(surfaces_.kinds.values());
}

}  // namespace gridcast::internal
