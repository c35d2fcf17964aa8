#include "base/system/machine.hpp"

#include <fmt/format.h>

#include <bit>
#include <map>

#include "base/core/text.hpp"
#include "base/system/windows/api.hpp"

namespace gridcast::internal {
namespace {

/// Its number and the time of its start. Nothing once it has ended.
std::optional<std::string> identityOfProcess(DWORD number) {
  const Descriptor process =
      native::descriptorOf(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, number));
  DWORD status = 0;
  FILETIME start{};
  FILETIME other{};
  if (!process || GetExitCodeProcess(native::handleOf(process), &status) == 0 ||
      status != STILL_ACTIVE ||
      GetProcessTimes(native::handleOf(process), &start, &other, &other, &other) == 0)
    return std::nullopt;
  return fmt::format("{}-{}", number, native::joined(start.dwHighDateTime, start.dwLowDateTime));
}

struct ProcessFacts {
  std::string name;
  DWORD parent = 0;
};

std::map<DWORD, ProcessFacts> allProcesses() {
  const Descriptor list = native::descriptorOf(CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0));
  std::map<DWORD, ProcessFacts> processes;
  PROCESSENTRY32W entry{.dwSize = sizeof entry};
  for (auto* step = &Process32FirstW; step(native::handleOf(list), &entry) != 0;
       step = &Process32NextW) {
    processes[entry.th32ProcessID] = {lowerCase(textOf(fs::path(entry.szExeFile).stem())),
                                      entry.th32ParentProcessID};
  }
  return processes;
}

}  // namespace

std::string environmentValue(const char* name) {
  return native::narrow(native::textFrom([&](wchar_t* text, DWORD size) {
    return GetEnvironmentVariableW(native::wide(name).c_str(), text, size);
  }));
}

std::string thisProcess() { return identityOfProcess(GetCurrentProcessId()).value(); }

bool isRunning(const std::string& process) {
  const auto number = parseNumber<DWORD>(split(process, '-').front());
  return number && identityOfProcess(*number) == process;
}

std::optional<std::string> parentProcessNamed(std::string_view name) {
  constexpr std::array kLaunchers{"cmd", "sh", "bash", "cmake"};
  std::map<DWORD, ProcessFacts> processes = allProcesses();
  DWORD number = processes[GetCurrentProcessId()].parent;
  // Each is emptied as it is passed, since reused numbers can make a ring.
  while (hasItem(kLaunchers, processes[number].name))
    number = std::exchange(processes[number], {}).parent;
  return processes[number].name == name ? identityOfProcess(number) : std::nullopt;
}

fs::path thisProgram() {
  return native::textFrom(
      [](wchar_t* text, DWORD size) { return GetModuleFileNameW(nullptr, text, size); });
}

int usableCores() {
  DWORD_PTR allowed = 0;
  DWORD_PTR all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
  // There is no mask if the process spans several groups of processors.
  return allowed != 0 ? std::popcount(allowed)
                      : static_cast<int>(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS));
}

/// The heap of Windows has no such setting.
void keepFreedMemory() {}

/// They need a privilege that users lack.
void native::preferHugePages(std::span<std::uint8_t> /*memory*/) {}

}  // namespace gridcast::internal
