// The part of the Python package that calls the library. gridcast/__init__.py checks arguments and
// makes the arrays. These arrive as plain buffers, so one build serves every version of numpy.

#include "binding.hpp"

namespace py = pybind11;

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
    } catch (const gridcast::Error& error) {
      PyErr_SetObject(
          kErrorType,
          py::reinterpret_steal<py::object>(PyUnicode_DecodeFSDefault(error.what())).ptr());
    }
  });
  module.def("to_json", gridcast::python::jsonOf);
  gridcast::python::defineShot(module);
  gridcast::python::defineScene(module);
  gridcast::python::defineImages(module);
}
