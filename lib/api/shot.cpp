#include <fmt/format.h>

#include "api/changes.hpp"
#include "api/conversions.hpp"
#include "api/public_errors.hpp"
#include "api/scene_data.hpp"
#include "engine/render/intrinsics.hpp"
#include "engine/render/overhead.hpp"

namespace gridcast::v1 {
namespace {

Image mapOf(const internal::Scene& scene, const internal::Shot& shot,
            std::optional<internal::Size> most) {
  internal::Overhead map = wholeMap(scene.world, shot, most);
  map.drawFixtures();
  if (scene.path) map.drawPath(*scene.path);
  map.drawFan(scene.lens);
  return publicImageOf(map.picture(), internal::PixelFormat::Rgb8);
}

}  // namespace

/// It never changes. A shot replaces it as a whole, so copies share it and rendering needs no lock.
struct Shot::State {
  Scene scene;
  internal::Shot shot;

  [[nodiscard]] const Scene::Data& data() const { return *scene.data_; }
  [[nodiscard]] internal::View view() const { return {data().renderers, shot}; }

  /// Calls `change(data, shot)` on a copy, which becomes the owner's state unless it throws.
  template <class Change>
  static void replace(Shot& owner, Change change) {
    withPublicErrors([&] {
      const std::lock_guard lock(owner.mutex_);
      auto next = std::make_shared<State>(*owner.state_);
      change(next->data(), next->shot);
      owner.state_ = std::move(next);
    });
  }
};

Shot Scene::shot(std::optional<int> frame) const {
  return withPublicErrors([&] {
    return Shot(std::make_shared<Shot::State>(Shot::State{*this, data_->scene.shot(frame)}));
  });
}

Shot::Shot(std::shared_ptr<const State> state) : state_(std::move(state)) {}
Shot::Shot(const Shot& other) : state_(other.state()) {}
Shot::~Shot() = default;

Shot& Shot::operator=(const Shot& other) {
  if (this == &other) return *this;
  std::shared_ptr<const State> theirs = other.state();
  const std::lock_guard lock(mutex_);
  state_.swap(theirs);
  return *this;
}

std::shared_ptr<const Shot::State> Shot::state() const {
  const std::lock_guard lock(mutex_);
  return state_;
}

Scene Shot::scene() const { return state()->scene; }
FullPose Shot::pose() const { return fullPoseOf(state()->shot.pose); }
std::string Shot::toJson() const { return wholePoseOf(state()->shot).text(); }

void Shot::setPose(const FullPose& pose) {
  State::replace(*this, [&](const auto& data, internal::Shot& shot) { data.place(pose, shot); });
}

void Shot::update(const Changes& changes) {
  updateFromJson(withPublicErrors([&] { return internal::poseOf(changes).text(); }));
}

void Shot::updateFromJson(std::string_view json) {
  State::replace(*this, [&](const auto& data, internal::Shot& shot) {
    data.updater.update(internal::Document::parse(json, {"shot"}).root(), shot);
  });
}

Contact Shot::move(const Step& step, double radius) {
  Contact found;
  State::replace(*this, [&](const auto& data, internal::Shot& shot) {
    const internal::Move moved = takeStep(data.scene.world, shot, step, radius);
    shot.pose = moved.pose;
    if (moved.contact) found = {static_cast<Label>(moved.contact->label), moved.contact->id};
  });
  return found;
}

Image Shot::render() const {
  const auto now = state();
  return withPublicErrors([&] { return now->data().render(now->shot); });
}

void Shot::renderInto(const Planes& planes) const {
  withPublicErrors([&] { renderView(state()->view(), planes); });
}

Image Shot::renderMap() const {
  const auto now = state();
  return withPublicErrors([&] { return mapOf(now->data().scene, now->shot, std::nullopt); });
}

Image Shot::renderMap(int width, int height) const {
  if (std::min(width, height) < 1 || std::max(width, height) > internal::limits::kImageSide)
    throw Error(fmt::format("found a map of {} x {}; expected 1 to {} pixels a side", width, height,
                            internal::limits::kImageSide));
  const auto now = state();
  return withPublicErrors([&] {
    return mapOf(now->data().scene, now->shot, internal::Size{width, height});
  });
}

std::optional<Intrinsics> Shot::intrinsics() const {
  const auto now = state();
  const auto camera = intrinsicsOf(now->data().scene.lens, now->shot);
  if (!camera) return std::nullopt;
  return Intrinsics{camera->focal.x, camera->focal.y, camera->centre.x, camera->centre.y};
}

bool renderShots(const std::vector<Shot>& shots, const Planes& planes,
                 const BatchOptions& options) {
  return withPublicErrors([&] {
    std::vector<std::shared_ptr<const Shot::State>> states;
    states.reserve(shots.size());
    for (const Shot& shot : shots) states.push_back(shot.state());
    const auto sizeOf = [&](std::size_t row) { return states[row]->view().renderers.size(); };
    const internal::Size size = states.empty() ? internal::Size{} : sizeOf(0);
    for (std::size_t row = 0; row < states.size(); ++row) {
      if (sizeOf(row) == size) continue;
      throw Error(
          fmt::format("row {}: found a scene of {} x {} pixels; expected {} x {}, as in row 0", row,
                      sizeOf(row).width, sizeOf(row).height, size.width, size.height));
    }
    const auto viewOf = [&](std::size_t row, auto& /*scratch*/) { return states[row]->view(); };
    return renderViews(states.size(), size, viewOf, planes, options);
  });
}

std::vector<Contact> moveShots(const std::vector<Shot*>& shots, const std::vector<Step>& steps,
                               double radius) {
  if (steps.size() != shots.size())
    throw Error(fmt::format("found {} for {}; expected one for each",
                            internal::counted(std::ssize(steps), "step"),
                            internal::counted(std::ssize(shots), "shot")));
  for (std::size_t row = 0; row < shots.size(); ++row) {
    atRow(row, [&] {
      if (shots[row] == nullptr) throw Error("found a null pointer; expected a shot");
      refuseBadStep(shots[row]->state()->data().scene.world, steps[row], radius);
    });
  }
  std::vector<Contact> contacts(shots.size());
  for (std::size_t row = 0; row < shots.size(); ++row)
    contacts[row] = shots[row]->move(steps[row], radius);
  return contacts;
}

std::vector<Contact> moveShots(std::vector<Shot>& shots, const std::vector<Step>& steps,
                               double radius) {
  std::vector<Shot*> pointers(shots.size());
  std::transform(shots.begin(), shots.end(), pointers.begin(), [](Shot& shot) { return &shot; });
  return moveShots(pointers, steps, radius);
}

}  // namespace gridcast::v1
