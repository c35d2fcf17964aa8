#include "base/system/machine.hpp"

#include <malloc.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <thread>

#include "base/core/text.hpp"
#include "base/system/file.hpp"

namespace gridcast::internal {
namespace {

constexpr std::size_t kLongestSetting = 4096;

/// Version 2 of control groups has "QUOTA PERIOD" in one file, and version 1 has two files.
std::optional<int> quotaIn(const fs::path& group) {
  const auto read = [&](const char* name) {
    return std::string(trimmed(readStart(group / name, kLongestSetting)));
  };
  std::string text = read("cpu.max");
  if (text.empty()) text = read("cpu.cfs_quota_us") + ' ' + read("cpu.cfs_period_us");
  const auto times = parseNumbers<std::int64_t>(text, ' ', 2);
  if (!times || times->front() <= 0 || times->back() <= 0) return std::nullopt;
  return static_cast<int>((times->front() + times->back() - 1) / times->back());
}

struct ProcessFacts {
  std::string name;
  std::string parent;
  std::string identity;  ///< Its number and the time of its start.
};

/// The file is "NUMBER (NAME) STATE PARENT ...", and the start is the 22nd field.
ProcessFacts factsOf(const std::string& number) {
  const std::string text = readStart(pathOf("/proc/" + number + "/stat"), kLongestSetting);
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

std::optional<int> cpuQuota(const fs::path& root) {
  std::optional<int> least;
  const std::string groups = readStart(root / "proc/self/cgroup", kLongestSetting);
  for (const std::string_view line : split(groups, '\n')) {
    const std::vector<std::string_view> fields = split(line, ':');  // Number, controllers, path.
    if (fields.size() < 3) continue;
    const std::vector<std::string_view> controllers = split(fields[1], ',');
    const bool isUnified = fields[1].empty();
    if (!isUnified && std::count(controllers.begin(), controllers.end(), "cpu") == 0) continue;
    // A container may see its own group as the top one, whatever the path says.
    fs::path group = root / "sys/fs/cgroup" / (isUnified ? "" : "cpu");
    for (const fs::path& part : pathOf(line.substr(fields[0].size() + fields[1].size() + 2))) {
      group /= part.relative_path();
      if (const auto quota = quotaIn(group)) least = std::min(least.value_or(*quota), *quota);
    }
  }
  return least;
}

int usableCores() {
  static const int kCores = std::min(allowedCores(), cpuQuota("/").value_or(INT32_MAX));
  return kCores;
}

void keepFreedMemory() {
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
}

}  // namespace gridcast::internal
