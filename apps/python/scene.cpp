#include <pybind11/stl.h>

#include <string>
#include <tuple>

#include "binding.hpp"

namespace gridcast::python {
namespace {

/// `row` has 3 or 5 numbers.
FullPose poseOf(const double* row, std::size_t columns) {
  if (columns == 5) return {row[0], row[1], row[2], row[3], row[4]};
  return {row[0], row[1], row[2]};
}

std::size_t rowsIn(std::size_t values, std::size_t columns) {
  if (columns != 3 && columns != 5) throw Error("a pose has 3 or 5 numbers");
  return values / columns;
}

void renderOne(const Scene& scene, py::handle color, std::optional<int> frame,
               const std::optional<std::vector<double>>& pose) {
  const Values<std::uint8_t> pixels(color);
  const gridcast::Planes planes{.color = pixels.memory()};
  const WithoutGil noGil;
  if (pose) {
    if (rowsIn(pose->size(), pose->size()) == 1)
      scene.renderFromInto(poseOf(pose->data(), pose->size()), planes);
  } else if (frame) {
    scene.renderFrameInto(*frame, planes);
  } else {
    scene.renderInto(planes);
  }
}

void renderMany(const Scene& scene, py::handle table, std::size_t columns,
                const std::array<py::object, 4>& arrays, int threads) {
  const Values<const double> numbers(table);
  const Values<std::uint8_t> color(arrays[0]);
  const Values<float> depth(arrays[1]);
  const Values<std::uint8_t> labels(arrays[2]);
  const Values<std::int32_t> ids(arrays[3]);
  const gridcast::Planes planes{color.memory(), depth.memory(), labels.memory(), ids.memory()};
  const bool isPath = table.is_none();
  std::vector<FullPose> poses(rowsIn(numbers.size(), columns));
  for (std::size_t row = 0; row < poses.size(); ++row)
    poses[row] = poseOf(numbers.data() + row * columns, columns);
  bool isComplete = false;
  {
    WithoutGil noGil;
    const gridcast::BatchOptions options{threads, [&] { return noGil.hasSignal(); }};
    isComplete = isPath ? scene.renderFrames(scene.frameNumbers(), planes, options)
                        : scene.renderBatch(poses, planes, options);
  }
  if (!isComplete) throw py::error_already_set();
}

void moveAll(const Scene& scene, py::handle table, std::size_t columns, py::handle stepTable,
             double radius) {
  const Values<double> numbers(table);
  const Values<const double> steps(stepTable);
  const std::size_t rows = rowsIn(numbers.size(), columns);
  if (steps.size() != 3 * rows) throw Error("each pose needs one step");
  for (std::size_t row = 0; row < rows; ++row) {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    double* const pose = numbers.data() + row * columns;
    const double* const step = steps.data() + row * 3;
    try {
      const FullPose moved = scene.move(poseOf(pose, columns), {step[0], step[1], step[2]}, radius);
      std::tie(pose[0], pose[1], pose[2]) = std::tie(moved.x, moved.y, moved.heading);
      if (moved.z) pose[3] = *moved.z;
    } catch (const Error& error) {
      throw Error("row " + std::to_string(row) + ": " + error.what());
    }
  }
}

}  // namespace

void defineScene(py::module_& module) {
  using Settings = std::vector<gridcast::Setting>;
  const py::call_guard<WithoutGil> noGil;
  py::class_<Scene>(module, "Scene")
      .def_static(
          "load",
          [](const std::string& file, const Settings& settings) {
            return Scene::load(file, settings);
          },
          noGil)
      .def_static(
          "parse",
          [](const std::string& json, const std::string& folder, const Settings& settings) {
            return Scene::parse(json, folder, settings);
          },
          noGil)
      .def("to_json", &Scene::toJson)
      .def("warnings",
           [](const Scene& scene) {
             py::list lines;
             for (const std::string& line : scene.warnings()) lines.append(py::bytes(line));
             return lines;
           })
      .def("width", &Scene::width)
      .def("height", &Scene::height)
      .def("frame_numbers", &Scene::frameNumbers)
      .def("pose",
           [](const Scene& scene, std::optional<int> frame) {
             const FullPose pose = scene.pose(frame);
             return std::tuple(pose.x, pose.y, pose.heading, pose.z, pose.pitch);
           })
      .def("actions",
           [](const Scene& scene) {
             std::vector<int> numbers;
             for (const gridcast::Action action : scene.actions())
               numbers.push_back(static_cast<int>(action));
             return numbers;
           })
      .def("render", renderOne)
      .def("render_batch", renderMany)
      .def("move", moveAll);
}

}  // namespace gridcast::python
