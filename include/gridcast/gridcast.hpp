#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#define GRIDCAST_API __attribute__((visibility("default")))

/// The gridcast library: load a scene, render it into memory, compare pictures.
namespace gridcast {
namespace v1 {

/// All that the library throws. `what()` names the file, the place and the cause.
class GRIDCAST_API Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// 8-bit samples, row after row from the top, with no padding.
struct Image {
  int width = 0;
  int height = 0;
  int channels = 3;  ///< 3 for RGB, as in every frame, or 4 for RGBA.
  std::vector<std::uint8_t> samples;
};

/// A camera on the map. Angles are in degrees; `heading` runs clockwise from east.
struct Pose {
  double x = 0;
  double y = 0;
  double heading = 0;
};

/// A dotted key and a value, as `--set` takes them: {"fov", "90"}.
using Setting = std::pair<std::string, std::string>;

/// A valid scene. Copies are cheap, and any number of threads may render one at once.
class GRIDCAST_API Scene {
 public:
  static Scene load(const std::filesystem::path& file, const std::vector<Setting>& settings = {});

  /// From JSON text, whose paths are relative to `folder`.
  static Scene parse(std::string_view json, const std::filesystem::path& folder = {});

  /// How many frames its path has; 0 if it has none.
  [[nodiscard]] int frameCount() const;

  /// The numbers of those frames, in order. They count up from 0, unless poses give their own.
  [[nodiscard]] std::vector<int> frameNumbers() const;

  /// What `player` sees, or else the first frame.
  [[nodiscard]] Image render() const;

  /// `frame` is one of `frameNumbers()`.
  [[nodiscard]] Image renderFrame(int frame) const;

  /// The same as `render`, from another place.
  [[nodiscard]] Image renderFrom(const Pose& pose) const;

 private:
  struct Data;
  explicit Scene(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

  std::shared_ptr<const Data> data_;
};

/// Reads a still image with 8 bits a sample or fewer.
GRIDCAST_API Image readImage(const std::filesystem::path& file);

/// Writes PNG, JPEG, BMP or TGA, by the file's extension, whole or not at all.
GRIDCAST_API void writeImage(const std::filesystem::path& file, const Image& image);

/// As the flags of `gridcast diff`. The defaults demand identical pixels.
struct Limits {
  struct Area {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
  };
  int tolerance = 0;
  std::int64_t maxPixels = 0;
  std::vector<Area> ignore;
  int shift = 0;
  std::optional<double> perceptual;
};

struct Difference {
  bool same = false;  ///< Within the limits.
  std::int64_t pixels = 0;
  int maxDelta = 0;
  std::string summary;
};

GRIDCAST_API Difference compare(const Image& a, const Image& b, const Limits& limits = {});

}  // namespace v1

using namespace v1;  // NOLINT(google-build-using-namespace)

}  // namespace gridcast
