#include <fmt/format.h>

#include <map>

#include "base/system/windows/api.hpp"
#include "base/system/windows/command_line.hpp"
#include "base/system/windows/errors.hpp"

namespace gridcast::internal::native {
namespace {

/// Our environment, with these in place of any of the same names. It must be sorted.
std::wstring environmentWith(const std::vector<std::string>& variables) {
  std::map<std::string, std::wstring> byName;
  const auto add = [&](const std::wstring& entry) {
    byName.try_emplace(folded(narrow(entry.substr(0, entry.find(L'=', 1)))), entry);
  };
  for (const std::string& variable : variables) add(wide(variable));
  wchar_t* const ours = GetEnvironmentStringsW();
  for (const wchar_t* entry = ours; *entry != L'\0'; entry += std::wcslen(entry) + 1) add(entry);
  FreeEnvironmentStringsW(ours);
  std::wstring block;
  for (const auto& named : byName) block.append(named.second).push_back(L'\0');
  return block + L'\0';
}

/// Gives a program these three handles and no other, whatever other threads are starting.
class StandardHandles {
 public:
  explicit StandardHandles(const std::array<const Descriptor*, 3>& streams) {
    for (std::size_t i = 0; i < streams.size(); ++i) {
      DuplicateHandle(GetCurrentProcess(), handleOf(*streams[i]), GetCurrentProcess(), &handles_[i],
                      0, TRUE, DUPLICATE_SAME_ACCESS);
    }
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    list_.resize(size);
    info_ = {{.cb = sizeof info_,
              .dwFlags = STARTF_USESTDHANDLES,
              .hStdInput = handles_[0],
              .hStdOutput = handles_[1],
              .hStdError = handles_[2]},
             reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(list_.data())};
    InitializeProcThreadAttributeList(info_.lpAttributeList, 1, 0, &size);
    UpdateProcThreadAttribute(info_.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                              handles_.data(), sizeof handles_, nullptr, nullptr);
  }
  StandardHandles(const StandardHandles&) = delete;
  StandardHandles& operator=(const StandardHandles&) = delete;

  ~StandardHandles() {
    DeleteProcThreadAttributeList(info_.lpAttributeList);
    for (HANDLE handle : handles_) CloseHandle(handle);
  }

  STARTUPINFOW* startupInfo() { return &info_.StartupInfo; }

 private:
  std::array<HANDLE, 3> handles_{};
  std::vector<char> list_;
  STARTUPINFOEXW info_{};
};

struct Spawned {
  Descriptor process;
  Descriptor thread;
};

Spawned spawn(const Launch& launch, DWORD flags, std::error_code& error) {
  std::wstring line = commandLineFor(launch.command, error);
  if (error) return {Descriptor(), Descriptor()};
  StandardHandles handles(launch.streams);
  PROCESS_INFORMATION made{};
  // In a group of its own it does not get Ctrl-C, so we decide when it ends.
  flags |= CREATE_NEW_PROCESS_GROUP | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT;
  error = errorIf(CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, flags,
                                 environmentWith(launch.variables).data(), nullptr,
                                 handles.startupInfo(), &made) == 0);
  return {descriptorOf(made.hProcess), descriptorOf(made.hThread)};
}

class Job final : public Child {
 public:
  /// The program must not have run yet, or it could have started another outside the job.
  Job(Spawned spawned, std::error_code& error)
      : process_(std::move(spawned.process)),
        job_(descriptorOf(CreateJobObjectW(nullptr, nullptr))) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    error = errorIf(SetInformationJobObject(handleOf(job_), JobObjectExtendedLimitInformation,
                                            &limits, sizeof limits) == 0 ||
                    AssignProcessToJobObject(handleOf(job_), handleOf(process_)) == 0);
    if (error) {
      TerminateProcess(handleOf(process_), 1);
    } else {
      ResumeThread(handleOf(spawned.thread));
    }
  }

  ~Job() override {
    TerminateJobObject(handleOf(job_), 1);
    WaitForSingleObject(handleOf(process_), INFINITE);
  }

  std::optional<std::string> awaitEnd(std::error_code& error) override {
    constexpr DWORD kMomentInMs = 10;
    const DWORD outcome = WaitForSingleObject(handleOf(process_), kMomentInMs);
    DWORD status = 0;
    error = errorIf(outcome == WAIT_FAILED || GetExitCodeProcess(handleOf(process_), &status) == 0);
    if (error || outcome == WAIT_TIMEOUT) return std::nullopt;
    if (status == 0) return "";
    // The codes of crashes are known by their hexadecimal form.
    return "failed with status " +
           (status > UINT16_MAX ? fmt::format("0x{:08X}", status) : std::to_string(status));
  }

 private:
  Descriptor process_;
  Descriptor job_;
};

}  // namespace

std::unique_ptr<Child> start(const Launch& launch, std::error_code& error) {
  Spawned spawned = spawn(launch, CREATE_SUSPENDED, error);
  return error ? nullptr : std::make_unique<Job>(std::move(spawned), error);
}

std::error_code startAndLeave(const std::vector<std::string>& command) {
  std::error_code error;
  const Descriptor nothing = openFile("NUL", GENERIC_READ | GENERIC_WRITE, OPEN_EXISTING, 0, error);
  if (!error) spawn({command, {&nothing, &nothing, &nothing}}, 0, error);
  return error;
}

/// Calling the shell ourselves would make every command load its libraries.
std::vector<std::string> browserCommand() { return {"rundll32", "url.dll,FileProtocolHandler"}; }

}  // namespace gridcast::internal::native
