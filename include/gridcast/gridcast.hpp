#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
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

/// Images that take the place of a scene's picture files, by the names that the scene writes.
using Images = std::map<std::string, Image>;

/// In world units. x runs east and y runs south.
struct Point {
  double x = 0;
  double y = 0;
};

/// A camera on the map. Angles are in degrees; `heading` runs clockwise from east.
struct Pose {
  double x = 0;
  double y = 0;
  double heading = 0;
};

/// A Pose with the height of the eye, and a pitch in degrees up. What it lacks is the scene's.
struct FullPose {
  double x = 0;
  double y = 0;
  double heading = 0;
  std::optional<double> z = std::nullopt;
  std::optional<double> pitch = std::nullopt;
};

/// Ahead and to the right in world units, and then a clockwise turn in degrees.
struct Step {
  double ahead = 0;
  double right = 0;
  double turn = 0;
};

/// What a walk does between two frames.
enum class Action : std::uint8_t { Forward, Left, Right };

/// The numbers in a plane of labels.
enum class Label : std::uint8_t { Sky, Floor, Ceiling, Wall, Door, Sprite };

/// The cells of a map, row after row from the north. Each is a Floor, a Wall or a Door.
struct Grid {
  int width = 0;
  int height = 0;
  std::vector<Label> labels;

  [[nodiscard]] Label at(int x, int y) const {
    return labels.at(static_cast<std::size_t>(y) * static_cast<std::size_t>(width) +
                     static_cast<std::size_t>(x));
  }
};

/// The caller's memory: `size` values at `data`.
template <class Value>
struct Memory {
  Value* data = nullptr;
  std::size_t size = 0;

  Memory() = default;
  Memory(Value* first, std::size_t count) : data(first), size(count) {}
  Memory(std::vector<Value>& values)  // NOLINT(google-explicit-constructor)
      : data(values.data()), size(values.size()) {}
};

/// Where frames go: one after another, each row after row from the top, with no padding. A plane
/// without memory is not worked out. The others must be just large enough, and must not overlap.
struct Planes {
  Memory<std::uint8_t> color;   ///< Red, green and blue.
  Memory<float> depth;          ///< Along the heading, in world units; infinite for the sky.
  Memory<std::uint8_t> labels;  ///< Each is a Label.
  Memory<std::int32_t> ids;     ///< The cell's y * map width + x, the sprite's index, or -1.
};

struct BatchOptions {
  int threads = 0;  ///< 0 for one on each core.

  /// Asked between frames, on the calling thread. Once it returns true, no more are begun.
  std::function<bool()> shouldStop = nullptr;
};

/// A dotted key and a value, as `--set` takes them: {"fov", "90"}.
using Setting = std::pair<std::string, std::string>;

class Shot;

/// A valid scene. Copies are cheap, and any number of threads may render one at once.
class GRIDCAST_API Scene {
 public:
  static Scene load(const std::filesystem::path& file, const std::vector<Setting>& settings = {});

  /// From JSON text, whose paths are relative to `folder`.
  static Scene parse(std::string_view json, const std::filesystem::path& folder = {});

  /// The same, with settings.
  static Scene parse(std::string_view json, const std::filesystem::path& folder,
                     const std::vector<Setting>& settings);

  // The same, with textures from memory.
  static Scene load(const std::filesystem::path& file, const std::vector<Setting>& settings,
                    const Images& images);
  static Scene parse(std::string_view json, const std::filesystem::path& folder,
                     const std::vector<Setting>& settings, const Images& images);

  /// JSON that `parse` makes the same scene of, in any folder. It holds the map, and names pictures
  /// by absolute paths.
  [[nodiscard]] std::string toJson() const;

  /// Those pictures, as they were when the scene was made. Given both, `parse` reads no file.
  [[nodiscard]] Images images() const;

  /// What the command line would warn of.
  [[nodiscard]] std::vector<std::string> warnings() const;

  /// Of a frame, in pixels.
  [[nodiscard]] int width() const;
  [[nodiscard]] int height() const;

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

  /// Where `render` looks from, or else that frame. It has a `z` and a `pitch`.
  [[nodiscard]] FullPose pose(std::optional<int> frame = std::nullopt) const;

  /// Of a `walk`: what leads from each frame to the next. Any other scene has none.
  [[nodiscard]] std::vector<Action> actions() const;

  // The same three kinds of view, into the caller's memory.
  void renderInto(const Planes& planes) const;
  void renderFrameInto(int frame, const Planes& planes) const;
  void renderFromInto(const FullPose& pose, const Planes& planes) const;

  /// Many views, on several threads. All are checked before any is rendered, and an error names the
  /// row. They return false if `options.shouldStop` ended them.
  // NOLINTBEGIN(modernize-use-nodiscard)
  bool renderBatch(const std::vector<FullPose>& poses, const Planes& planes,
                   const BatchOptions& options = {}) const;
  bool renderFrames(const std::vector<int>& frames, const Planes& planes,
                    const BatchOptions& options = {}) const;
  // NOLINTEND(modernize-use-nodiscard)

  /// Takes a step with a round body, which slides along what is solid and keeps `radius` from it.
  /// The result has a `z` and a `pitch` if `from` has.
  [[nodiscard]] FullPose move(const FullPose& from, const Step& step, double radius = 0.2) const;

  [[nodiscard]] Grid grid() const;

  /// The corners of the way that a route would take, with both ends, or nothing if there is no way.
  [[nodiscard]] std::optional<std::vector<Point>> route(Point start, Point goal) const;

  /// What `render` shows, or else that frame, in a form that can be changed.
  [[nodiscard]] Shot shot(std::optional<int> frame = std::nullopt) const;

 private:
  friend class Shot;
  struct Data;
  explicit Scene(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

  std::shared_ptr<const Data> data_;
};

/// What `Shot::update` sets, as the keys of a pose in a path do. What it lacks stays as it is.
struct Changes {
  using Cell = std::pair<int, int>;  ///< x and y.
  struct Sprite {
    std::optional<double> x = std::nullopt;
    std::optional<double> y = std::nullopt;
    std::optional<double> z = std::nullopt;
    std::optional<double> heading = std::nullopt;
    std::optional<bool> visible = std::nullopt;
  };
  struct Light {
    std::optional<double> x = std::nullopt;
    std::optional<double> y = std::nullopt;
    std::optional<double> z = std::nullopt;
    std::optional<double> intensity = std::nullopt;
  };

  std::optional<double> time = std::nullopt;
  std::optional<double> fov = std::nullopt;
  std::map<Cell, double> doors = {};           ///< How far each is open, from 0 to 1.
  std::map<Cell, Point> pushes = {};           ///< How many cells each wall has slid.
  std::map<std::string, Sprite> sprites = {};  ///< These two are by name, or by index as in "0".
  std::map<std::string, Light> lights = {};
};

/// What a step ran into first, as the planes of labels and ids would show it.
struct Contact {
  Label label = Label::Sky;  ///< Sky if there was nothing.
  std::int32_t id = -1;
};

/// A pinhole camera, in pixels. Their centres lie at halves, and the pitch is folded into `cy`.
struct Intrinsics {
  double fx = 0;
  double fy = 0;
  double cx = 0;
  double cy = 0;
};

/// One moment in a scene: the camera, the time, and the doors, pushed walls, sprites and lights. It
/// is always valid, so a call that throws changes nothing. Copies are cheap, change on their own,
/// and keep the scene alive. If threads share a shot, each call takes effect as a whole.
class GRIDCAST_API Shot {
 public:
  Shot(const Shot& other);
  Shot& operator=(const Shot& other);
  ~Shot();

  [[nodiscard]] Scene scene() const;

  /// It has a `z` and a `pitch`.
  [[nodiscard]] FullPose pose() const;

  /// Without a `z`, the camera stands on whatever is there.
  void setPose(const FullPose& pose);

  void update(const Changes& changes);

  /// Takes an entry of a path's `poses`.
  void updateFromJson(std::string_view json);

  /// A line for `--poses` or `updateFromJson` that gives exactly this shot, whatever came before.
  [[nodiscard]] std::string toJson() const;

  /// As `Scene::move`, but in place, and among the doors, walls and sprites as this shot has them.
  Contact move(const Step& step, double radius = 0.2);

  [[nodiscard]] Image render() const;
  void renderInto(const Planes& planes) const;

  /// The picture of `gridcast map`, at its usual size or as large as fits into so many pixels.
  [[nodiscard]] Image renderMap() const;
  [[nodiscard]] Image renderMap(int width, int height) const;

  /// Nothing for the projection `angular` and the fisheye fix `none`.
  [[nodiscard]] std::optional<Intrinsics> intrinsics() const;

 private:
  friend class Scene;
  friend GRIDCAST_API bool renderShots(const std::vector<Shot>& shots, const Planes& planes,
                                       const BatchOptions& options);
  friend GRIDCAST_API std::vector<Contact> moveShots(const std::vector<Shot*>& shots,
                                                     const std::vector<Step>& steps, double radius);
  struct State;
  explicit Shot(std::shared_ptr<const State> state);
  [[nodiscard]] std::shared_ptr<const State> state() const;

  mutable std::mutex mutex_;
  std::shared_ptr<const State> state_;
};

/// As `Scene::renderBatch`. The shots may belong to different scenes of one resolution.
GRIDCAST_API bool renderShots(const std::vector<Shot>& shots, const Planes& planes,
                              const BatchOptions& options = {});

/// Takes one step with each shot. If it throws, no shot has moved, and the error names the row.
GRIDCAST_API std::vector<Contact> moveShots(std::vector<Shot>& shots,
                                            const std::vector<Step>& steps, double radius = 0.2);
GRIDCAST_API std::vector<Contact> moveShots(const std::vector<Shot*>& shots,
                                            const std::vector<Step>& steps, double radius = 0.2);

/// Reads a still image with 8 bits a sample or fewer.
GRIDCAST_API Image readImage(const std::filesystem::path& file);

/// Writes PNG, JPEG, BMP or TGA, by the file's extension, whole or not at all. It replaces no file
/// but a picture.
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
  bool ignoreAntialiasing = false;
  std::optional<double> ssim = std::nullopt;
  std::optional<double> maxPercent = std::nullopt;  ///< In place of `maxPixels`.
};

struct Difference {
  bool same = false;  ///< Within the limits.
  std::int64_t pixels = 0;
  int maxDelta = 0;
  std::string summary;
};

GRIDCAST_API Difference compare(const Image& a, const Image& b, const Limits& limits = {});

/// If no picture of that size could fail under the limits, a sentence that says why.
GRIDCAST_API std::optional<std::string> blindnessOf(const Limits& limits, int width, int height);

/// What a test runner knows of the test that makes a check. Any part may be empty.
struct TestInfo {
  std::string name;  ///< Two tests may not give one golden different pictures.
  std::filesystem::path file;
  std::string argument;         ///< It makes this program run that test alone.
  bool followsFailure = false;  ///< Then a pass does not erase a failure that this run recorded.
};

struct GoldenCheck {
  bool passed = false;
  bool updated = false;  ///< The golden was written, and so the check passed.
  std::string message;   ///< Of a failure or an update.
  std::vector<std::string> warnings;
};

/// Compares a picture with its golden, and records the result for `gridcast report` and `accept`.
/// A limit that is left at its default comes from gridcast.json. It heeds GRIDCAST_UPDATE,
/// GRIDCAST_BACKEND and GRIDCAST_RESULTS.
[[nodiscard]] GRIDCAST_API GoldenCheck checkGolden(const Image& actual,
                                                   const std::filesystem::path& golden,
                                                   const Limits& limits = {},
                                                   const TestInfo& test = {});

enum class Ran { SomeTests, AllTests };

/// Makes the reports of this program's checks, and returns a summary to print. After all its tests,
/// it also forgets what the program's earlier runs recorded.
GRIDCAST_API std::string endGoldenChecks(Ran ran);

}  // namespace v1

using namespace v1;  // NOLINT(google-build-using-namespace)

}  // namespace gridcast
