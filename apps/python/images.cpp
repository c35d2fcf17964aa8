#include <pybind11/stl.h>

#include <tuple>
#include <variant>

#include "api/conversions.hpp"
#include "api/public_errors.hpp"
#include "binding.hpp"
#include "scenes/reader/test_settings.hpp"
#include "testing/records/records.hpp"
#include "testing/records/test_runner.hpp"

namespace gridcast::python {
namespace {

using internal::PictureFile;
using internal::TestRunner;
using Shape = std::tuple<int, int, int>;

/// An array with its shape, the content of an image file, or the name of one.
using Picture = std::variant<std::pair<py::buffer, Shape>, py::bytearray, py::bytes>;

PictureFile load(const Picture& picture) {
  if (const auto* name = std::get_if<py::bytes>(&picture))
    return internal::readPictureFile(std::string(*name), internal::bestSimd());
  if (const auto* content = std::get_if<py::bytearray>(&picture)) {
    const Values<const std::uint8_t> bytes(*content);
    internal::Buffer copy(bytes.size());
    std::copy_n(bytes.data(), bytes.size(), copy.data());
    return internal::decodePictureFile("the picture", std::move(copy), internal::bestSimd());
  }
  const auto& [array, shape] = std::get<0>(picture);
  const auto [height, width, channels] = shape;
  const Values<const std::uint8_t> samples(array);
  return {"the picture",
          {internal::imageFrom({width, height}, channels, {samples.data(), samples.size()})}};
}

/// A message may hold a file name that is not UTF-8.
std::vector<py::bytes> asBytes(const std::vector<std::string>& lines) {
  return {lines.begin(), lines.end()};
}

auto compare(const Picture& a, const Picture& b, const std::string& limits) {
  const auto found = withPublicErrors([&] {
    const std::array files{load(a), load(b)};
    const WithoutGil noGil;
    return compareFiles(files[0], files[1], internal::parseLimits(limits), internal::bestSimd());
  });
  const internal::Comparison& comparison = found.comparison;
  return std::tuple(comparison.verdict == internal::Verdict::Same, comparison.pixels,
                    comparison.maxDelta, comparison.summary(), asBytes(found.warnings));
}

TestRunner makeRunner(const std::string& name, const std::string& run, const std::string& start,
                      const std::optional<std::string>& project,
                      const std::optional<std::string>& backend, bool updates) {
  TestRunner runner{name, run, start, project, std::nullopt, updates};
  if (backend) runner.backend = withPublicErrors([&] { return internal::Backend(*backend); });
  return runner;
}

auto check(const TestRunner& runner, const Picture& picture, const std::string& golden,
           const std::string& limits, const std::string& test, const std::string& file,
           const std::vector<std::string>& command, bool isExpectedToFail) {
  const internal::CheckReport report = withPublicErrors([&] {
    PictureFile actual = load(picture);
    const WithoutGil noGil;
    return runner.check(std::move(actual), golden, internal::parseLimits(limits),
                        {test, file, command, isExpectedToFail});
  });
  return std::tuple(std::string(nameOf(report.status)), py::bytes(report.message),
                    asBytes(report.warnings));
}

void beginRun(const TestRunner& runner) {
  withPublicErrors([&] { runner.forgetEarlierRuns(runner.resultsFolder(runner.project.value())); });
}

py::bytes endRun(const TestRunner& runner) {
  return withPublicErrors([&] { return runner.end(runner.resultsFolder(runner.project.value())); });
}

}  // namespace

void defineImages(py::module_& module) {
  module.def("read_image", [](const std::string& file) {
    const Image image = readImage(file);
    return std::pair(
        py::bytearray(reinterpret_cast<const char*>(image.samples.data()), image.samples.size()),
        Shape{image.height, image.width, image.channels});
  });
  module.def("write_image", [](const std::string& file, py::handle array, const Shape& shape) {
    const Values<const std::uint8_t> samples(array);
    const auto [height, width, channels] = shape;
    writeImage(file, {width, height, channels, {samples.data(), samples.data() + samples.size()}});
  });
  module.def("compare", compare);
  module.def("new_run", internal::newRun);
  py::class_<TestRunner>(module, "TestRunner")
      .def(py::init(&makeRunner))
      .def("begin", beginRun)
      .def("check", check)
      .def("end", endRun);
}

}  // namespace gridcast::python
