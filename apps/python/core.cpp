// The part of the Python package that calls the library. gridcast/__init__.py checks arguments and
// makes the arrays. These arrive as plain buffers, so one build serves every version of numpy.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <chrono>
#include <gridcast/gridcast.hpp>
#include <string>
#include <thread>
#include <tuple>

namespace {

namespace py = pybind11;
using gridcast::Error;
using gridcast::FullPose;
using gridcast::Scene;

/// Holds on to the memory of a contiguous array, or of None.
template <class Value>
class Values {
 public:
  explicit Values(py::handle array) {
    constexpr int kFlags = PyBUF_C_CONTIGUOUS | (std::is_const_v<Value> ? 0 : PyBUF_WRITABLE);
    if (!array.is_none() && PyObject_GetBuffer(array.ptr(), &view_, kFlags) != 0)
      throw py::error_already_set();
  }
  Values(const Values&) = delete;
  Values& operator=(const Values&) = delete;
  ~Values() { PyBuffer_Release(&view_); }

  [[nodiscard]] Value* data() const { return static_cast<Value*>(view_.buf); }
  [[nodiscard]] std::size_t size() const {
    return static_cast<std::size_t>(view_.len) / sizeof(Value);
  }
  [[nodiscard]] gridcast::Memory<Value> memory() const { return {data(), size()}; }

 private:
  Py_buffer view_{};
};

/// `row` has 3 or 5 numbers.
FullPose poseOf(const double* row, std::size_t columns) {
  if (columns == 5) return {row[0], row[1], row[2], row[3], row[4]};
  return {row[0], row[1], row[2]};
}

std::size_t rowsIn(std::size_t values, std::size_t columns) {
  if (columns != 3 && columns != 5) throw Error("a pose has 3 or 5 numbers");
  return values / columns;
}

/// Lets other Python threads run while it lives.
class WithoutGil {
 public:
  WithoutGil() = default;
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;
  ~WithoutGil() { retake(); }

  /// Whether Python has a signal to raise. It looks only now and then, since that takes the GIL.
  bool hasSignal() {
    constexpr std::chrono::milliseconds kPatience(50);
    const auto now = std::chrono::steady_clock::now();
    if (now - lastLook_ < kPatience) return false;
    lastLook_ = now;
    retake();
    const bool found = PyErr_CheckSignals() != 0;
    state_ = PyEval_SaveThread();
    return found;
  }

 private:
  void retake() {
    try {
      PyEval_RestoreThread(state_);
    } catch (...) {
      // As Python exits, it ends a daemon thread here by unwinding it, which would abort the
      // process.
      for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
    }
  }

  PyThreadState* state_ = PyEval_SaveThread();
  std::chrono::steady_clock::time_point lastLook_ = std::chrono::steady_clock::now();
};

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

using Shape = std::tuple<int, int, int>;

gridcast::Image imageOf(py::handle array, const Shape& shape) {
  const Values<const std::uint8_t> samples(array);
  return {std::get<1>(shape),
          std::get<0>(shape),
          std::get<2>(shape),
          {samples.data(), samples.data() + samples.size()}};
}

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

void defineImages(py::module_& module) {
  module.def("read_image", [](const std::string& file) {
    const gridcast::Image image = gridcast::readImage(file);
    return std::pair(
        py::bytearray(reinterpret_cast<const char*>(image.samples.data()), image.samples.size()),
        Shape{image.height, image.width, image.channels});
  });
  module.def("write_image", [](const std::string& file, py::handle array, const Shape& shape) {
    gridcast::writeImage(file, imageOf(array, shape));
  });
  py::class_<gridcast::Limits>(module, "Limits")
      .def(py::init([](int tolerance, std::int64_t maxPixels,
                       const std::vector<std::array<int, 4>>& ignore, int shift,
                       std::optional<double> perceptual) {
        gridcast::Limits limits{tolerance, maxPixels, {}, shift, perceptual};
        for (const auto& [x, y, width, height] : ignore)
          limits.ignore.push_back({x, y, width, height});
        return limits;
      }))
      .def("blindness", gridcast::blindnessOf);
  module.def("compare", [](py::handle a, const Shape& aShape, py::handle b, const Shape& bShape,
                           const gridcast::Limits& limits) {
    const std::array images{imageOf(a, aShape), imageOf(b, bShape)};
    const WithoutGil noGil;
    const gridcast::Difference found = gridcast::compare(images[0], images[1], limits);
    return std::tuple(found.same, found.pixels, found.maxDelta, found.summary);
  });
  module.def("check_golden", [](py::handle array, const Shape& shape, const std::string& golden,
                                const gridcast::Limits& limits) {
    return py::bytes(gridcast::checkGolden(imageOf(array, shape), golden, limits).value_or(""));
  });
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming,readability-named-parameter)
PYBIND11_MODULE(_core, module) {
  module.attr("version") = GRIDCAST_VERSION;
  static PyObject* const kErrorType = PyErr_NewExceptionWithDoc(
      "gridcast.Error", "Bad input. The message names the file, the place and the cause.",
      PyExc_Exception, nullptr);
  module.attr("Error") = py::handle(kErrorType);
  // A message may hold a file name that is not UTF-8.
  py::register_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const Error& error) {
      PyErr_SetObject(
          kErrorType,
          py::reinterpret_steal<py::object>(PyUnicode_DecodeFSDefault(error.what())).ptr());
    }
  });
  defineScene(module);
  defineImages(module);
}
