#pragma once

#include <array>
#include <tuple>

#include "binding.hpp"

// Between the arrays of the Python half and the types of the library.
namespace gridcast::python {

inline FullPose poseOf(const double* row, std::size_t columns) {
  if (columns != 3 && columns != 5) throw Error("a pose has 3 or 5 numbers");
  if (columns == 5) return {row[0], row[1], row[2], row[3], row[4]};
  return {row[0], row[1], row[2]};
}

inline auto numbersOf(const FullPose& pose) {
  return std::tuple(pose.x, pose.y, pose.heading, pose.z, pose.pitch);
}

/// The samples, and their shape.
inline py::tuple samplesOf(const Image& image) {
  return py::make_tuple(
      py::bytearray(reinterpret_cast<const char*>(image.samples.data()), image.samples.size()),
      py::make_tuple(image.height, image.width, image.channels));
}

/// Colour, depth, labels and ids. Any may be None.
using PlaneArrays = std::array<py::object, 4>;

/// Calls `renderBatch(planes, options)` without the GIL, and raises the signal that ends it, if
/// any.
template <class RenderBatch>
void renderInto(const PlaneArrays& arrays, int threads, RenderBatch renderBatch) {
  const Values<std::uint8_t> color(arrays[0]);
  const Values<float> depth(arrays[1]);
  const Values<std::uint8_t> labels(arrays[2]);
  const Values<std::int32_t> ids(arrays[3]);
  bool isComplete = false;
  {
    WithoutGil noGil;
    isComplete = renderBatch(Planes{color.memory(), depth.memory(), labels.memory(), ids.memory()},
                             BatchOptions{threads, [&] { return noGil.hasSignal(); }});
  }
  if (!isComplete) throw py::error_already_set();
}

}  // namespace gridcast::python
