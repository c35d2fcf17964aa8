#include <fnmatch.h>

#include "base/system/native.hpp"

namespace gridcast::internal::native {

std::error_code checkName(const fs::path& /*path*/) { return {}; }

fs::path rootOf(const fs::path& /*path*/) { return "/"; }

fs::path storedName(const fs::path& path) { return path.filename(); }

std::string folded(std::string_view name) { return std::string(name); }

bool namesStream(const fs::path& path) {
  return path == "/dev/stdout" || path == "/dev/stderr" || path.parent_path() == "/dev/fd" ||
         path.parent_path() == "/proc/self/fd";
}

bool namesStandardOutput(const fs::path& path) {
  return namesStream(path) && (path.filename() == "stdout" || path.filename() == "1");
}

bool matchesGlob(const std::string& glob, const std::string& name) {
  return fnmatch(glob.c_str(), name.c_str(), 0) == 0;
}

}  // namespace gridcast::internal::native
