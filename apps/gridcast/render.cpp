#include "base/system/interrupt.hpp"
#include "frames/output/frame_encoder.hpp"
#include "parameters.hpp"

namespace gridcast::internal::cli {
namespace {

class Render final : public Command {
 public:
  [[nodiscard]] About about() const override {
    return {"render", "Render one frame",
            "gridcast render scenes/room.json -o room.png --size 1920x1080 --fisheye cosine"};
  }

  void declare(Parameters& parameters) override {
    parameters.push_back(
        {"-o,--output", "OUT",
         "A .png, .webp, .jpg, .bmp, .tga or .npy, or - (default: the scene's name with .png)",
         outputs_.store(Channel::Color)});
    shot_.declare(parameters);
    outputs_.declare(parameters, "FILE");
    parameters.push_back({"-q,--quiet", "",
                          "Accepted as by path; render prints only warnings and errors",
                          [](const std::string& /*none*/) {}, Parameter::Kind::Flag});
    declareMachine(parameters, threads_, simd_);
  }

  Exit run() override {
    std::vector<Output> outputs;
    if (!outputs_.files.contains(Channel::Color)) {
      outputs.push_back(pictureOutput(std::nullopt, shot_.defaultOutput(".png")));
      outputs.back().encoding.effort = outputs_.effort;
    }
    for (const auto& [channel, file] : outputs_.files) {
      refuseTerminal(file);
      outputs.push_back(stillOutput(channel, file, outputs_.effort));
    }
    const Scene scene = shot_.load(simd_);
    const Ownership ownership(scene.inputs);
    std::vector<fs::path> files;
    files.reserve(outputs.size());
    for (const Output& output : outputs) files.push_back(output.permit(ownership).path());
    refuseSharedOutputs(files);

    FrameEncoder encoder(scene.world, scene.lens, simd_, threads_);
    encoder.aim(shot_.shotIn(scene));
    deferInterrupts();
    for (const Output& output : outputs) encoder.save(output, ownership);
    return Exit::Success;
  }

 private:
  ShotArguments shot_;
  OutputArguments outputs_;
  Threads threads_;
  Simd simd_ = bestSimd();
};

}  // namespace

std::unique_ptr<Command> renderCommand() { return std::make_unique<Render>(); }

}  // namespace gridcast::internal::cli
