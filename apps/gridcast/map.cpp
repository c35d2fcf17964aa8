#include "parameters.hpp"
#include "render/overhead.hpp"
#include "system/inputs.hpp"

namespace gridcast::internal::cli {
namespace {

class Map final : public Command {
 public:
  [[nodiscard]] About about() const override {
    return {"map", "Draw the map from above, with the ray fan and the camera path",
            "gridcast map scenes/room.json -o map.png"};
  }

  void declare(Parameters& parameters) override {
    parameters.push_back({"-o,--output", "OUT", "A .png, .jpg, .bmp or .tga, or -", storeFile(out_),
                          Parameter::Kind::Required});
    shot_.declare(parameters);
    declareMachine(parameters, threads_, simd_);
  }

  Exit run() override {
    refuseTerminal(out_);
    const Scene scene = shot_.load(simd_);
    Inputs(scene.inputs).refuseToOverwrite(out_);
    const Shot shot = shot_.shotIn(scene);
    Overhead map = wholeMap(scene.world, shot);
    map.drawFixtures();
    if (scene.path) map.drawPath(*scene.path);
    map.drawFan(scene.lens);
    writeImage(out_, toImage(map.picture()), simd_);
    return Exit::Success;
  }

 private:
  ShotArguments shot_;
  fs::path out_;

  // Accepted so that one set of options serves every command, though the map is drawn plainly.
  Threads threads_;
  Simd simd_ = bestSimd();
};

}  // namespace

std::unique_ptr<Command> mapCommand() { return std::make_unique<Map>(); }

}  // namespace gridcast::internal::cli
