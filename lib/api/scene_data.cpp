#include <fmt/format.h>
#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdint>

#include "api/scene_data.hpp"
#include "base/core/trig.hpp"
#include "engine/bodies/body_query.hpp"
#include "scenes/paths/shot_reader.hpp"

namespace gridcast::v1 {
namespace {

constexpr int kMostThreads = 1024;

internal::Scene sceneOf(internal::Document& document, const std::vector<Setting>& settings) {
  internal::Overrides overrides;
  for (const auto& [key, value] : settings) overrides.settings.push_back({key, value, "settings"});
  overrides.applyTo(document);
  internal::ImageCache cache(internal::bestSimd());
  return readScene(document, overrides, cache);
}

void refuseBadPlanes(const Planes& planes, internal::Size size, std::size_t frames) {
  std::array<std::pair<std::uintptr_t, std::uintptr_t>, 4> ranges{};
  std::size_t count = 0;
  const auto check = [&](std::string_view name, auto memory, std::size_t valuesAPixel) {
    if (memory.data == nullptr && memory.size == 0) return;
    if (const std::size_t needed = frames * size.area() * valuesAPixel;
        memory.data == nullptr || memory.size != needed)
      throw Error(fmt::format("the plane \"{}\" has room for {} values; expected {}", name,
                              memory.data == nullptr ? 0 : memory.size, needed));
    const auto first = reinterpret_cast<std::uintptr_t>(memory.data);
    const std::uintptr_t end = first + memory.size * sizeof(*memory.data);
    if (std::any_of(ranges.begin(), ranges.end(),
                    [&](auto other) { return first < other.second && other.first < end; }))
      throw Error(fmt::format("the plane \"{}\" shares its memory with another", name));
    ranges[count++] = {first, end};
  };
  check("color", planes.color, 3);
  check("depth", planes.depth, 1);
  check("labels", planes.labels, 1);
  check("ids", planes.ids, 1);
}

template <class Value>
internal::Plane<Value> planeOf(Value* data, std::size_t valuesAPixel, internal::Size size,
                               std::size_t frame) {
  return {data == nullptr ? nullptr : data + frame * size.area() * valuesAPixel,
          size.width * valuesAPixel};
}

internal::Planes planesOfFrame(const Planes& planes, internal::Size size, std::size_t frame) {
  auto* const labels = reinterpret_cast<internal::SurfaceKind*>(planes.labels.data);
  return {planeOf(planes.color.data, 3, size, frame), planeOf(planes.depth.data, 1, size, frame),
          planeOf(labels, 1, size, frame), planeOf(planes.ids.data, 1, size, frame)};
}

}  // namespace

/// A renderer for one thread. It only tries the lock, since after a fork the thread that held the
/// lock no longer exists.
class Scene::Data::BorrowedRenderer {
 public:
  explicit BorrowedRenderer(const Data& data) : data_(data) {
    if (const std::unique_lock lock(data.mutex_, std::try_to_lock); lock && !data.idle_.empty())
      mine_.splice(mine_.begin(), data.idle_, data.idle_.begin());
    if (mine_.empty()) mine_.emplace_front(data.scene.world, data.scene.lens, internal::bestSimd());
  }
  BorrowedRenderer(const BorrowedRenderer&) = delete;
  BorrowedRenderer& operator=(const BorrowedRenderer&) = delete;
  ~BorrowedRenderer() {
    if (const std::unique_lock lock(data_.mutex_, std::try_to_lock); lock)
      data_.idle_.splice(data_.idle_.begin(), mine_);
  }

  internal::Renderer* operator->() { return &mine_.front(); }

 private:
  const Data& data_;
  std::list<internal::Renderer> mine_;
};

Scene::Data::Data(internal::Document&& document, const std::vector<Setting>& settings)
    : scene(sceneOf(document, settings)), still(scene.shot()), json(document.toStandaloneScene()) {}

void Scene::Data::place(const FullPose& pose, internal::Shot& shot) const {
  const std::array numbers{pose.x, pose.y, pose.heading, pose.z.value_or(0),
                           pose.pitch.value_or(0)};
  if (!std::all_of(numbers.begin(), numbers.end(),
                   [](double number) { return std::isfinite(number); }))
    throw Error("a Pose must be finite");
  const internal::World& world = scene.world;
  if (pose.pitch && !internal::kPitch.contains(*pose.pitch))
    throw Error(
        fmt::format("found the pitch {}; expected {}", *pose.pitch, internal::kPitch.toString()));
  if (pose.z && !eyeHeightsIn(world).contains(*pose.z))
    throw Error(fmt::format("found z = {}; expected {}", *pose.z, eyeHeightsIn(world).toString()));

  const internal::Vec2 position{pose.x, pose.y};
  shot.pose = {position, pose.z ? *pose.z : scene.standingEyeAt(position),
               internal::wrapDegrees(pose.heading), pose.pitch.value_or(still.pose.pitch)};
  if (const auto obstacle =
          internal::BodyQuery(world, shot).obstacleToCamera(position, shot.pose.z))
    throw Error("the camera " + *obstacle);
}

void Scene::Data::render(const internal::Shot& shot, const Planes& planes) const {
  refuseBadPlanes(planes, scene.lens.resolution, 1);
  BorrowedRenderer(*this)->render(shot, planesOfFrame(planes, scene.lens.resolution, 0));
}

Image Scene::Data::render(const internal::Shot& shot) const {
  const internal::Size size = scene.lens.resolution;
  Image image{size.width, size.height, 3, std::vector<std::uint8_t>(3 * size.area())};
  render(shot, {.color = image.samples});
  return image;
}

bool Scene::Data::renderRows(std::size_t rows, const Aim& aim, const Planes& planes,
                             const BatchOptions& options) const {
  if (options.threads < 0 || options.threads > kMostThreads)
    throw Error(fmt::format("found {} threads; expected at most {}, or 0 for one on each core",
                            options.threads, kMostThreads));
  refuseBadPlanes(planes, scene.lens.resolution, rows);
  internal::Shot trial = still;
  for (std::size_t row = 0; row < rows; ++row) {
    try {
      aim(row, trial);
    } catch (const std::runtime_error& error) {
      throw Error(fmt::format("row {}: {}", row, error.what()));
    }
  }

  const internal::Threads threads =
      options.threads == 0 ? internal::Threads() : internal::Threads(options.threads);
  std::atomic<std::size_t> next{0};
  std::atomic<bool> isStopped{false};
  threads.forEach(static_cast<int>(std::min<std::size_t>(rows, threads.count())),
                  [&](int /*item*/, int worker) {
                    BorrowedRenderer renderer(*this);
                    internal::Shot shot = still;
                    for (std::size_t row = 0; !isStopped && (row = next++) < rows;) {
                      aim(row, shot);
                      renderer->render(shot, planesOfFrame(planes, scene.lens.resolution, row));
                      // Worker 0 is the calling thread.
                      if (worker == 0 && options.shouldStop && options.shouldStop())
                        isStopped = true;
                    }
                  });
  return !isStopped;
}

}  // namespace gridcast::v1
