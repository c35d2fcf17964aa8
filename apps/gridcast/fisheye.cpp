#include <fmt/format.h>

#include "base/json/writer.hpp"
#include "console.hpp"
#include "engine/render/probe.hpp"
#include "frames/output/fisheye_diagram.hpp"
#include "frames/output/frame_encoder.hpp"
#include "imaging/draw/lettering.hpp"
#include "imaging/draw/shapes.hpp"
#include "parameters.hpp"

namespace gridcast::internal::cli {
namespace {

constexpr std::array kStrategies{Fisheye::None, Fisheye::Cosine, Fisheye::Perpendicular,
                                 Fisheye::Calibrated};
using Errors = std::array<HeightError, kStrategies.size()>;

Lens withStrategy(Lens lens, Fisheye strategy) {
  lens.fisheye = strategy;
  return lens;
}

class FisheyeSheet final : public Command {
 public:
  [[nodiscard]] About about() const override {
    return {"fisheye", "Compare the four fisheye strategies",
            "gridcast fisheye scenes/room.json -o fisheye.png --fov 100"};
  }

  void declare(Parameters& parameters) override {
    parameters.push_back(
        {"-o,--output", "OUT",
         "The picture (default: the scene's name with .fisheye.png; none with --json)",
         storeFile(out_)});
    parameters.push_back(flag("--json", "Print the errors as JSON", json_));
    parameters.push_back(
        flag("--diagram", "Add a view from above that shows why a wall bows", hasDiagram_));
    shot_.declare(parameters);
    declareMachine(parameters, threads_, simd_);
  }

  Exit run() override {
    const bool pictureOnStdout = out_ && isStandardOutput(*out_);
    if (pictureOnStdout && json_)
      throw Error("the picture and --json cannot both go to standard output");
    const Scene scene = shot_.load(simd_);
    const Shot shot = shot_.shotIn(scene);
    if (shot.fov >= 180)
      throw Error(
          {inputName(shot_.file), "/fov"},
          fmt::format("found {}; the fisheye fixes need a field of view below 180", shot.fov));

    Errors errors;
    Json list = Json::list();
    std::string table = "strategy       largest error  mean error (pixels of wall height)\n";
    for (std::size_t i = 0; i < errors.size(); ++i) {
      const HeightError error = errors[i] =
          heightError(scene.world, withStrategy(scene.lens, kStrategies[i]), shot);
      list.push(Json::object({{"fisheye", nameOf(kStrategies[i])},
                              {"max_error", error.largest},
                              {"mean_error", error.mean}}));
      table += fmt::format("{:<14} {:>13.3f} {:>11.3f}\n", nameOf(kStrategies[i]), error.largest,
                           error.mean);
    }
    if (out_ || !json_ || hasDiagram_) {
      const Output output = pictureOutput(out_, shot_.defaultOutput(".fisheye.png"));
      refuseTerminal(output.path);
      writePicture(output, toImage(drawSheet(scene, shot, errors)), Ownership(scene.inputs), simd_);
    }
    print(pictureOnStdout ? StandardStream::Error : StandardStream::Output,
          json_ ? Json::object({{"strategies", list}}).line() : table);
    return Exit::Success;
  }

 private:
  /// Two by two, each under its caption.
  [[nodiscard]] Bitmap drawSheet(const Scene& scene, const Shot& shot, const Errors& errors) const {
    constexpr int kGap = 4;
    constexpr int kNarrowestCaption = 290;
    const Size frame = scene.lens.resolution;
    const int width = std::max(frame.width, kNarrowestCaption);
    const int caption = std::max(22, width / 18);
    const int framesHeight = 2 * (caption + frame.height);
    const Bitmap diagram = hasDiagram_ && 2 * width < limits::kImageSide
                               ? drawFisheyeDiagram(2 * width + kGap, shot.fov)
                               : Bitmap();
    const Size size{2 * width + kGap, framesHeight + diagram.height()};
    if (std::max(size.width, size.height) > limits::kImageSide) {
      throw Error(
          fmt::format("four frames of this size exceed the limit of {} pixels a side; use --size",
                      limits::kImageSide));
    }
    Bitmap sheet(size, {24, 26, 32});
    paste(sheet, diagram, 0, framesHeight);
    Image image;
    for (int i = 0; i < static_cast<int>(kStrategies.size()); ++i) {
      Renderer renderer(scene.world, withStrategy(scene.lens, kStrategies[i]), simd_);
      renderer.aim(shot, threads_);
      paintImage(renderer, threads_, image);
      const Rect title{i % 2 * (width + kGap), i / 2 * (caption + frame.height), width, caption};
      paste(sheet, toBitmap(image), title.x + (width - frame.width) / 2, title.y + caption);
      drawLabel(sheet, title,
                fmt::format("{}: largest error {:.2f} px, mean {:.2f}", nameOf(kStrategies[i]),
                            errors[i].largest, errors[i].mean));
    }
    return sheet;
  }

  ShotArguments shot_;
  std::optional<fs::path> out_;
  bool json_ = false;
  bool hasDiagram_ = false;
  Threads threads_;
  Simd simd_ = bestSimd();
};

}  // namespace

std::unique_ptr<Command> fisheyeCommand() { return std::make_unique<FisheyeSheet>(); }

}  // namespace gridcast::internal::cli
