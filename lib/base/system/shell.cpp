#include "base/system/shell.hpp"

namespace gridcast::internal {

std::string fileWord(const fs::path& path) {
  return textOf(textOf(path).starts_with('-') ? "." / path : path);
}

}  // namespace gridcast::internal
