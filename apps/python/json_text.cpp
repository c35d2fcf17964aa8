// Python values to JSON text. Unlike the module `json`, it names the place of a bad value, and it
// takes less time than the update of a shot that it serves.

#include <pybind11/stl.h>

#include <array>
#include <charconv>
#include <cmath>

#include "binding.hpp"

namespace gridcast::python {
namespace {

class JsonText {
 public:
  /// `simplify(value, keys)` gets each value of another type than JSON's, and returns a substitute.
  JsonText(std::string_view name, py::handle simplify) : name_(name), simplify_(simplify) {}

  void write(py::handle value) {
    if (writePlain(value)) return;
    const py::object simpler = simplify_(value, keys_);
    if (!writePlain(simpler)) fail(typeOf(simpler) + " is no part of JSON");
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  bool writePlain(py::handle value) {
    PyObject* const object = value.ptr();
    if (PyFloat_Check(object)) {
      writeNumber(PyFloat_AS_DOUBLE(object));
    } else if (PyDict_Check(object)) {
      writeObject(py::reinterpret_borrow<py::dict>(value));
    } else if (PyUnicode_Check(object)) {
      writeString(utf8Of(value));
    } else if (PyBool_Check(object)) {
      text_ += object == Py_True ? "true" : "false";
    } else if (PyLong_Check(object)) {
      text_ += digitsOf(value);
    } else if (PyList_Check(object) || PyTuple_Check(object)) {
      writeList(value);
    } else if (value.is_none()) {
      text_ += "null";
    } else {
      return false;
    }
    return true;
  }

  void writeNumber(double number) {
    std::array<char, 32> digits{};
    char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
    if (!std::isfinite(number))
      fail("found " + std::string(digits.data(), end) + "; expected a finite number");
    text_.append(digits.data(), end);
  }

  void writeString(std::string_view string) {
    constexpr std::string_view kHexDigits = "0123456789abcdef";
    text_ += '"';
    for (const char letter : string) {
      const auto code = static_cast<unsigned char>(letter);
      if (code >= ' ' && letter != '"' && letter != '\\') {
        text_ += letter;
      } else {
        text_.append("\\u00").append({kHexDigits[code / 16], kHexDigits[code % 16]});
      }
    }
    text_ += '"';
  }

  void writeObject(const py::dict& members) {
    text_ += '{';
    for (const auto& [key, value] : members) {
      // `simplify` runs Python code, during which another thread may take them out of the dict.
      const auto heldKey = py::reinterpret_borrow<py::object>(key);
      const auto heldValue = py::reinterpret_borrow<py::object>(value);
      std::string name = nameOf(heldKey);
      if (text_.back() != '{') text_ += ',';
      writeString(name);
      text_ += ':';
      writeBelow(std::move(name), heldValue);
    }
    text_ += '}';
  }

  void writeList(py::handle items) {
    text_ += '[';
    std::size_t index = 0;
    for (const py::handle item : items) {
      if (index > 0) text_ += ',';
      writeBelow(std::to_string(index++), item);
    }
    text_ += ']';
  }

  void writeBelow(std::string key, py::handle value) {
    constexpr std::size_t kDeepest = 100;  // The parser has a lower limit of its own.
    keys_.push_back(std::move(key));
    if (keys_.size() > kDeepest) {
      keys_.resize(1);
      fail("this is nested too deeply, or holds itself");
    }
    write(value);
    keys_.pop_back();
  }

  [[nodiscard]] std::string nameOf(py::handle key) const {
    if (PyUnicode_Check(key.ptr())) return std::string(utf8Of(key));
    if (PyIndex_Check(key.ptr()) == 0)
      fail("found a key of the type " + typeOf(key) + "; expected a string or a whole number");
    return digitsOf(key);
  }

  [[nodiscard]] std::string_view utf8Of(py::handle string) const {
    Py_ssize_t size = 0;
    const char* const bytes = PyUnicode_AsUTF8AndSize(string.ptr(), &size);
    if (bytes == nullptr) failInPython("found a string that has no UTF-8 form");
    return {bytes, static_cast<std::size_t>(size)};
  }

  [[nodiscard]] std::string digitsOf(py::handle whole) const {
    const auto digits = py::reinterpret_steal<py::object>(PyNumber_ToBase(whole.ptr(), 10));
    if (!digits) failInPython("found a number too large to hold");
    return std::string(utf8Of(digits));
  }

  static std::string typeOf(py::handle value) { return Py_TYPE(value.ptr())->tp_name; }

  [[noreturn]] void failInPython(const std::string& cause) const {
    PyErr_Clear();
    fail(cause);
  }

  [[noreturn]] void fail(const std::string& cause) const {
    std::string place;
    for (const std::string& key : keys_) place.append("/").append(key);
    throw Error(std::string(name_) + ": " + place + (place.empty() ? "" : ": ") + cause);
  }

  std::string_view name_;
  py::handle simplify_;
  std::vector<std::string> keys_;  ///< From the root to the value that is being written.
  std::string text_;
};

}  // namespace

std::string jsonOf(py::handle value, std::string_view name, py::handle simplify) {
  JsonText json(name, simplify);
  json.write(value);
  return json.text();
}

}  // namespace gridcast::python
