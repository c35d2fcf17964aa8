#include <fmt/format.h>

#include <algorithm>

#include "base/core/error.hpp"
#include "base/system/process.hpp"
#include "frames/batch/sink.hpp"
#include "imaging/codec/y4m.hpp"

namespace gridcast::internal {
namespace {

std::vector<std::string> ffmpegCommand(const Output& output, const fs::path& temporary, Size size,
                                       double fps) {
  const FrameRate rate = frameRateOf(fps);
  std::vector<std::string> words;
  const auto add = [&](std::string_view line) {
    for (const std::string_view word : split(line, ' ')) words.emplace_back(word);
  };
  add(
      fmt::format("ffmpeg -nostdin -loglevel error -y -f rawvideo -pix_fmt rgb24 -s {}x{} "
                  "-framerate {}/{} -i pipe:0",
                  size.width, size.height, rate.frames, rate.seconds));
  const std::string extension = extensionOf(output.path);
  if (extension == ".gif") {
    // Each frame gets its own palette: one for all would make ffmpeg hold every frame in memory.
    add("-vf split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=bayer");
    add("-f gif");
  } else if (output.quality == VideoQuality::Lossless) {
    // Only RGB itself loses nothing.
    add(extension == ".mp4"
            ? "-c:v libx264rgb -qp 0 -movflags +faststart -f mp4"
            : "-c:v libvpx-vp9 -pix_fmt gbrp -lossless 1 -cpu-used 4 -row-mt 1 -f webm");
  } else {
    // Players need 4:2:0, which needs even sizes. Padding keeps every pixel where it is. From
    // version 7, ffmpeg tags a stream as its frames are tagged, whatever the options say.
    add("-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p,"
        "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1");
    add("-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1");
    constexpr std::array kH264Rates{28, 18, 10};  // By VideoQuality.
    constexpr std::array kVp9Rates{40, 26, 14};
    const auto level = static_cast<std::size_t>(output.quality);
    add(extension == ".mp4"
            ? fmt::format("-c:v libx264 -crf {} -movflags +faststart -f mp4", kH264Rates[level])
            : fmt::format("-c:v libvpx-vp9 -crf {} -b:v 0 -cpu-used 4 -row-mt 1 -f webm",
                          kVp9Rates[level]));
  }
  if (extension == ".webm") add("-fflags +bitexact");  // Or each file would get a random id.
  // The prefix keeps ffmpeg from reading the name as an option or a protocol.
  words.push_back(fmt::format("file:{}", textOf(temporary)));
  return words;
}

/// Players slow down GIFs that are faster than 50 frames a second.
double playableRate(const fs::path& path, double fps) {
  return extensionOf(path) == ".gif" ? std::min(fps, 50.0) : fps;
}

class Video final : public Sink {
 public:
  Video(const Output& output, const StreamShape& shape, const Permit& permit)
      : name_(textOf(output.path)),
        file_(permit.open()),
        temporary_(file_.lend()),
        keptShare_(playableRate(output.path, shape.fps) / shape.fps) {
    try {
      ffmpeg_.emplace(
          ffmpegCommand(output, temporary_, shape.size, playableRate(output.path, shape.fps)));
    } catch (const ProgramNotFound& error) {
      throw Error({name_},
                  fmt::format("{}; videos need ffmpeg on the PATH, but .y4m and PNG frames do not",
                              error.what()));
    }
  }

  void write(int /*frame*/, std::string_view bytes) override {
    // Frames are dropped here because ffmpeg's fps filter can drop them all.
    if (offered_++ * keptShare_ < kept_) return;
    ++kept_;
    if (ffmpeg_->write(bytes)) return;
    waitForFfmpeg();
    throw Error({name_}, "ffmpeg stopped reading frames");
  }

  void finish() override {
    waitForFfmpeg();
    if (readStart(temporary_, 1).empty())
      throw Error({name_}, "ffmpeg exited with 0 but wrote nothing");
    file_.commit();
  }

 private:
  void waitForFfmpeg() {
    blame({name_}, [this] { ffmpeg_->finish(); });
  }

  std::string name_;
  OutputFile file_;
  fs::path temporary_;
  double keptShare_;
  int offered_ = 0;
  int kept_ = 0;
  std::optional<Process> ffmpeg_;  // After the file, so that it is killed before that is deleted.
};

}  // namespace

std::unique_ptr<Sink> openVideo(const Output& output, const StreamShape& shape,
                                const Permit& permit) {
  return std::make_unique<Video>(output, shape, permit);
}

}  // namespace gridcast::internal
