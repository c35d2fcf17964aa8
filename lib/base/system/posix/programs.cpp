#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <thread>

#include "base/system/machine.hpp"
#include "base/system/native.hpp"
#include "base/system/posix/errors.hpp"

namespace gridcast::internal::native {
namespace {

std::vector<char*> pointersTo(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::transform(words.begin(), words.end(), pointers.begin(),
                 [](auto& word) { return word.data(); });
  return pointers;
}

/// Our environment, with these in place of any of the same names.
std::vector<std::string> environmentWith(const std::vector<std::string>& variables) {
  std::vector<std::string> all = variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const auto isReplaced = [&](const std::string& variable) {
      return std::string_view(*entry).starts_with(variable.substr(0, variable.find('=') + 1));
    };
    if (std::none_of(variables.begin(), variables.end(), isReplaced)) all.emplace_back(*entry);
  }
  return all;
}

std::error_code spawn(pid_t& id, Launch launch) {
  std::vector<std::string> environment = environmentWith(launch.variables);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (int stream = 0; stream < 3; ++stream)
    posix_spawn_file_actions_adddup2(&files, launch.streams.at(stream)->get(), stream);

  // A group of its own lets us kill its children too.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t ignoredByUs;
  sigemptyset(&ignoredByUs);
  for (const int signal : {SIGPIPE, SIGXFSZ}) sigaddset(&ignoredByUs, signal);
  posix_spawnattr_setsigdefault(&attributes, &ignoredByUs);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

  const int error = posix_spawnp(&id, launch.command[0].c_str(), &files, &attributes,
                                 pointersTo(launch.command).data(), pointersTo(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return {error, std::generic_category()};
}

class ProcessGroup final : public Child {
 public:
  explicit ProcessGroup(pid_t leader) : leader_(leader) {}

  ~ProcessGroup() override {
    kill(-leader_, SIGKILL);
    if (!hasEnded_) waitpid(leader_, nullptr, 0);
  }

  std::optional<std::string> awaitEnd(std::error_code& error) override {
    int status = 0;
    const pid_t ended = waitpid(leader_, &status, WNOHANG);
    error = errorIf(ended < 0);
    hasEnded_ = ended == leader_;
    if (!hasEnded_) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
      return std::nullopt;
    }
    if (WIFSIGNALED(status)) return fmt::format("was killed by signal {}", WTERMSIG(status));
    if (WEXITSTATUS(status) != 0) return fmt::format("failed with status {}", WEXITSTATUS(status));
    return "";
  }

 private:
  pid_t leader_;
  bool hasEnded_ = false;
};

}  // namespace

std::unique_ptr<Child> start(const Launch& launch, std::error_code& error) {
  pid_t id = 0;
  error = spawn(id, launch);
  return error ? nullptr : std::make_unique<ProcessGroup>(id);
}

std::error_code startAndLeave(const std::vector<std::string>& command) {
  const Descriptor nothing(::open("/dev/null", O_RDWR | O_CLOEXEC));
  pid_t id = 0;
  return spawn(id, {command, {&nothing, &nothing, &nothing}});
}

std::vector<std::string> browserCommand() {
  // Without a desktop, xdg-open would start a browser for terminals.
  if (environmentValue("DISPLAY").empty() && environmentValue("WAYLAND_DISPLAY").empty()) return {};
  return {"xdg-open"};
}

}  // namespace gridcast::internal::native
