#include "engine/bodies/body_query.hpp"
#include "engine/render/overhead.hpp"
#include "frames/output/map_captions.hpp"
#include "parameters.hpp"

namespace gridcast::internal::cli {
namespace {

class Map final : public Command {
 public:
  [[nodiscard]] About about() const override {
    return {"map", "Draw the map from above, with the ray fan and the camera path",
            "gridcast map scenes/room.json -o map.png"};
  }

  void declare(Parameters& parameters) override {
    parameters.push_back({"-o,--output", "OUT", "A .png, .webp, .jpg, .bmp or .tga, or -",
                          storeFile(out_), Parameter::Kind::Required});
    parameters.insert(parameters.end(),
                      {{"--map-size", "WxH", "The most pixels that the picture may have",
                        [this](const std::string& value) {
                          size_ =
                              parseSize(value, limits::kImageSide, "WIDTHxHEIGHT, as in 800x600");
                        }},
                       flag("--coordinates", "Number the columns and rows of cells along the edges",
                            hasCoordinates_),
                       flag("--times", "Mark the seconds along the camera path", hasTimes_),
                       flag("--no-rays", "Leave out the fan of rays", hidesRays_)});
    shot_.declare(parameters);
    declareMachine(parameters, threads_, simd_);
  }

  Exit run() override {
    refuseTerminal(out_);
    shot_.overrides.keepsBlockedPath = true;
    const Scene scene = shot_.load(simd_);
    // A path that is blocked from its start leaves no camera.
    const bool hasCamera = scene.still.has_value();
    const Shot shot = hasCamera ? shot_.shotIn(scene) : Shot{};
    if (hasTimes_ && !scene.path && !scene.blockedAt)
      throw Error({inputName(shot_.file), "/path"}, "missing, so --times has nothing to mark");
    Overhead map = wholeMap(scene.world, shot, roomForMap());
    map.drawFixtures();
    if (scene.path) map.drawPath(*scene.path);
    if (hasCamera) drawCamera(map, scene, shot);
    if (scene.blockedAt) map.drawMark(*scene.blockedAt);
    Bitmap picture = map.picture();
    if (hasTimes_ && scene.path) drawTimes(picture, map, *scene.path);
    if (hasCoordinates_) picture = withCoordinates(picture, scene.world.map.size());
    writePicture(pictureOutput(out_), toImage(picture), Ownership(scene.inputs), simd_);
    return Exit::Success;
  }

 private:
  void drawCamera(Overhead& map, const Scene& scene, const Shot& shot) const {
    if (hidesRays_ ||
        BodyQuery(scene.world, shot).obstacleToCamera(shot.pose.position, shot.pose.z)) {
      map.drawCamera();
    } else {
      map.drawFan(scene.lens);
    }
  }

  [[nodiscard]] std::optional<Size> roomForMap() const {
    if (!size_ || !hasCoordinates_) return size_;
    if (std::min(size_->width, size_->height) <= kCoordinateMargin)
      throw Error({"--map-size"}, "this leaves no room for the map beside its coordinates");
    return Size{size_->width - kCoordinateMargin, size_->height - kCoordinateMargin};
  }

  ShotArguments shot_;
  fs::path out_;
  std::optional<Size> size_;
  bool hasCoordinates_ = false;
  bool hasTimes_ = false;
  bool hidesRays_ = false;

  // Accepted so that one set of options serves every command, though the map is drawn plainly.
  Threads threads_;
  Simd simd_ = bestSimd();
};

}  // namespace

std::unique_ptr<Command> mapCommand() { return std::make_unique<Map>(); }

}  // namespace gridcast::internal::cli
