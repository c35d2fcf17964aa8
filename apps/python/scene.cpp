#include <pybind11/stl.h>

#include <string>
#include <tuple>

#include "arrays.hpp"

namespace gridcast::python {
namespace {

/// By their names, which are bytes, the samples of each with its height, width and channels.
using GivenImages = std::map<std::string, std::pair<py::buffer, std::array<int, 3>>>;

Images imagesOf(const GivenImages& given) {
  Images images;
  for (const auto& [name, image] : given) {
    const Values<const std::uint8_t> samples(image.first);
    const auto [height, width, channels] = image.second;
    images[name] = {width, height, channels, {samples.data(), samples.data() + samples.size()}};
  }
  return images;
}

py::dict imagesIn(const Scene& scene) {
  py::dict images;
  for (const auto& [name, image] : scene.images()) images[py::bytes(name)] = samplesOf(image);
  return images;
}

auto gridOf(const Scene& scene) {
  const Grid grid = scene.grid();
  return std::pair(
      py::bytearray(reinterpret_cast<const char*>(grid.labels.data()), grid.labels.size()),
      std::pair(grid.height, grid.width));
}

using Pair = std::pair<double, double>;

std::optional<std::vector<Pair>> routeIn(const Scene& scene, Pair start, Pair goal) {
  const auto way = scene.route({start.first, start.second}, {goal.first, goal.second});
  if (!way) return std::nullopt;
  std::vector<Pair> corners;
  corners.reserve(way->size());
  for (const auto& [x, y] : *way) corners.emplace_back(x, y);
  return corners;
}

std::size_t rowsIn(std::size_t values, std::size_t columns) {
  return columns == 0 ? 0 : values / columns;
}

void renderOne(const Scene& scene, py::handle color, std::optional<int> frame,
               const std::optional<std::vector<double>>& pose) {
  const Values<std::uint8_t> pixels(color);
  const gridcast::Planes planes{.color = pixels.memory()};
  const WithoutGil noGil;
  if (pose) {
    scene.renderFromInto(poseOf(pose->data(), pose->size()), planes);
  } else if (frame) {
    scene.renderFrameInto(*frame, planes);
  } else {
    scene.renderInto(planes);
  }
}

void renderMany(const Scene& scene, py::handle table, std::size_t columns,
                const PlaneArrays& arrays, int threads) {
  const Values<const double> numbers(table);
  const bool isPath = table.is_none();
  std::vector<FullPose> poses(rowsIn(numbers.size(), columns));
  for (std::size_t row = 0; row < poses.size(); ++row)
    poses[row] = poseOf(numbers.data() + row * columns, columns);
  renderInto(arrays, threads, [&](const Planes& planes, const BatchOptions& options) {
    return isPath ? scene.renderFrames(scene.frameNumbers(), planes, options)
                  : scene.renderBatch(poses, planes, options);
  });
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
  py::class_<Scene>(module, "Scene")
      .def_static("load",
                  [](const std::string& file, const Settings& settings, const GivenImages& given) {
                    const Images images = imagesOf(given);
                    const WithoutGil noGil;
                    return Scene::load(file, settings, images);
                  })
      .def_static("parse",
                  [](const std::string& json, const std::string& folder, const Settings& settings,
                     const GivenImages& given) {
                    const Images images = imagesOf(given);
                    const WithoutGil noGil;
                    return Scene::parse(json, folder, settings, images);
                  })
      .def("to_json", &Scene::toJson)
      .def("images", imagesIn)
      .def("warnings",
           [](const Scene& scene) {
             py::list lines;
             for (const std::string& line : scene.warnings()) lines.append(py::bytes(line));
             return lines;
           })
      .def("width", &Scene::width)
      .def("height", &Scene::height)
      .def("frame_numbers", &Scene::frameNumbers)
      .def("pose", [](const Scene& scene,
                      std::optional<int> frame) { return numbersOf(scene.pose(frame)); })
      .def("actions",
           [](const Scene& scene) {
             std::vector<int> numbers;
             for (const gridcast::Action action : scene.actions())
               numbers.push_back(static_cast<int>(action));
             return numbers;
           })
      .def("render", renderOne)
      .def("render_batch", renderMany)
      .def("move", moveAll)
      .def("grid", gridOf)
      .def("route", routeIn, py::call_guard<WithoutGil>())
      .def("shot", &Scene::shot);
}

}  // namespace gridcast::python
