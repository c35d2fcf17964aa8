#include "base/system/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <thread>

#include "base/core/error.hpp"
#include "base/core/text.hpp"
#include "base/system/interrupt.hpp"
#include "base/system/temporary_folder.hpp"

namespace gridcast::internal {
namespace {

/// Returns an errno value, or 0.
int spawn(pid_t& id, std::vector<std::string>& command, int input, int output) {
  std::vector<char*> words(command.size() + 1);
  std::transform(command.begin(), command.end(), words.begin(),
                 [](auto& word) { return word.data(); });

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, output, STDERR_FILENO);

  // A group of its own lets us kill its children too.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t ignoredByUs;
  sigemptyset(&ignoredByUs);
  for (const int signal : {SIGPIPE, SIGXFSZ}) sigaddset(&ignoredByUs, signal);
  posix_spawnattr_setsigdefault(&attributes, &ignoredByUs);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

  const int error = posix_spawnp(&id, words[0], &files, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return error;
}

}  // namespace

Process::Process(std::vector<std::string> command)
    : name_(command.at(0)), log_(createNamelessFile(folderForTemporaries())) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) failWithErrno(name_, "start");
  const Descriptor readEnd(ends[0]);
  input_ = Descriptor(ends[1]);
  errno = spawn(id_, command, readEnd.get(), log_.get());
  if (errno == ENOENT) throw ProgramNotFound({name_}, "cannot start: there is no such program");
  if (errno != 0) failWithErrno(name_, "start");
}

Process::~Process() { killGroup(); }

void Process::killGroup() {
  if (id_ == 0) return;
  kill(-id_, SIGKILL);
  waitpid(std::exchange(id_, 0), nullptr, 0);
}

void Process::finish(std::optional<std::chrono::duration<double>> timeLimit) {
  input_ = Descriptor();
  const auto start = std::chrono::steady_clock::now();
  int status = 0;
  for (pid_t ended = 0; (ended = waitpid(id_, &status, WNOHANG)) != id_;) {
    if (ended < 0) failWithErrno(name_, "wait for it");
    if (!finishesDespiteInterrupts()) stopIfInterrupted();
    if (timeLimit && std::chrono::steady_clock::now() - start > *timeLimit) {
      killGroup();
      fail(fmt::format("timed out after {:g} s", timeLimit->count()));
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  kill(-std::exchange(id_, 0), SIGKILL);  // Whatever it left running.
  if (WIFSIGNALED(status)) fail(fmt::format("was killed by signal {}", WTERMSIG(status)));
  if (WEXITSTATUS(status) != 0) fail(fmt::format("failed with status {}", WEXITSTATUS(status)));
}

void Process::fail(const std::string& how) const {
  constexpr off_t kQuotedBytes = 600;
  std::string tail(kQuotedBytes, '\0');
  const int log = log_.get();
  const off_t from = std::max(off_t{0}, lseek(log, 0, SEEK_END) - kQuotedBytes);
  tail.resize(std::max(ssize_t{0}, pread(log, tail.data(), tail.size(), from)));
  const std::string said = replaceAll(trimmed(tail), "\n", " | ");
  throw Error(fmt::format("{} {}{}{}", name_, how, said.empty() ? "" : ": ", said));
}

}  // namespace gridcast::internal
