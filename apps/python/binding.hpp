#pragma once

#include <pybind11/pybind11.h>

#include <chrono>
#include <gridcast/gridcast.hpp>
#include <thread>

namespace gridcast::python {

namespace py = pybind11;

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

std::string jsonOf(py::handle value, std::string_view name, py::handle simplify);

void defineScene(py::module_& module);
void defineShot(py::module_& module);
void defineImages(py::module_& module);

}  // namespace gridcast::python
