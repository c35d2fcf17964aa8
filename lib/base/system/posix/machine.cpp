#include "base/system/machine.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <thread>

#include "base/core/text.hpp"
#include "base/system/file.hpp"
#include "base/system/posix/cpu_quota.hpp"

namespace gridcast::internal {
namespace {

struct ProcessFacts {
  std::string name;
  std::string parent;
  std::string identity;  ///< Its number and the time of its start.
};

/// The file is "NUMBER (NAME) STATE PARENT ...", and the start is the 22nd field.
ProcessFacts factsOf(const std::string& number) {
  constexpr std::size_t kLongestLine = 4096;
  const std::string text = readStart(pathOf("/proc/" + number + "/stat"), kLongestLine);
  const std::size_t open = text.find('(');
  const std::size_t close = text.rfind(") ");
  if (close == std::string::npos) return {.identity = number};
  const std::vector<std::string_view> fields = split(std::string_view(text).substr(close + 2), ' ');
  return {text.substr(open + 1, close - open - 1), std::string(fields.at(1)),
          number + '-' + std::string(fields.at(19))};
}

int allowedCores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
  return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

}  // namespace

std::string environmentValue(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::string thisProcess() { return factsOf(std::to_string(getpid())).identity; }

bool isRunning(const std::string& process) {
  const ProcessFacts facts = factsOf(process.substr(0, process.find('-')));
  return !facts.name.empty() && facts.identity == process;
}

fs::path thisProgram() {
  std::error_code unknown;
  return fs::read_symlink("/proc/self/exe", unknown);
}

std::optional<std::string> parentProcessNamed(std::string_view name) {
  constexpr std::array kLaunchers{"sh", "bash", "cmake", "timeout", "xvfb-run"};
  ProcessFacts parent = factsOf(std::to_string(getppid()));
  while (hasItem(kLaunchers, parent.name)) parent = factsOf(parent.parent);
  return parent.name == name ? std::optional(parent.identity) : std::nullopt;
}

int usableCores() {
  static const int kCores = std::min(allowedCores(), cpuQuota("/").value_or(INT32_MAX));
  return kCores;
}

}  // namespace gridcast::internal
