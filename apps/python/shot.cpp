// A shot is read and changed only under the GIL, and a copy is what is rendered without it. So no
// thread holds a shot's lock when another one forks.

#include <pybind11/stl.h>

#include "arrays.hpp"

namespace gridcast::python {
namespace {

void renderShot(const Shot& shot, py::handle color) {
  const Values<std::uint8_t> pixels(color);
  const Shot copy = shot;  // NOLINT(performance-unnecessary-copy-initialization)
  const WithoutGil noGil;
  copy.renderInto({.color = pixels.memory()});
}

py::tuple renderMap(const Shot& shot, std::optional<std::pair<int, int>> most) {
  const Shot copy = shot;  // NOLINT(performance-unnecessary-copy-initialization)
  return samplesOf([&] {
    const WithoutGil noGil;
    return most ? copy.renderMap(most->first, most->second) : copy.renderMap();
  }());
}

std::optional<std::array<double, 4>> intrinsicsOf(const Shot& shot) {
  const std::optional<Intrinsics> camera = shot.intrinsics();
  if (!camera) return std::nullopt;
  return std::array{camera->fx, camera->fy, camera->cx, camera->cy};
}

void renderAllShots(const std::vector<Shot>& copies, const PlaneArrays& arrays, int threads) {
  renderInto(arrays, threads, [&](const Planes& planes, const BatchOptions& options) {
    return renderShots(copies, planes, options);
  });
}

void moveAllShots(const std::vector<Shot*>& shots, py::handle stepTable, double radius,
                  py::handle labelArray, py::handle idArray) {
  const Values<const double> numbers(stepTable);
  const Values<std::uint8_t> labels(labelArray);
  const Values<std::int32_t> ids(idArray);
  std::vector<Step> steps(numbers.size() / 3);
  for (std::size_t row = 0; row < steps.size(); ++row) {
    const double* const step = numbers.data() + 3 * row;
    steps[row] = {step[0], step[1], step[2]};
  }
  const std::vector<Contact> contacts = moveShots(shots, steps, radius);
  if (labels.size() != contacts.size() || ids.size() != contacts.size())
    throw Error("each shot needs one label and one id");
  for (std::size_t row = 0; row < contacts.size(); ++row) {
    labels.data()[row] = static_cast<std::uint8_t>(contacts[row].label);
    ids.data()[row] = contacts[row].id;
  }
}

}  // namespace

void defineShot(py::module_& module) {
  py::class_<Shot>(module, "Shot")
      .def("copy", [](const Shot& shot) { return shot; })
      .def("pose", [](const Shot& shot) { return numbersOf(shot.pose()); })
      .def("set_pose",
           [](Shot& shot, const std::vector<double>& pose) {
             shot.setPose(poseOf(pose.data(), pose.size()));
           })
      .def("intrinsics", intrinsicsOf)
      .def("update",
           [](Shot& shot, py::handle changes, py::handle simplify) {
             shot.updateFromJson(jsonOf(changes, "shot", simplify));
           })
      .def("to_json", &Shot::toJson)
      .def("render", renderShot)
      .def("render_map", renderMap);
  module.def("render_shots", renderAllShots);
  module.def("move_shots", moveAllShots);
}

}  // namespace gridcast::python
