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
#include "base/system/machine.hpp"
#include "base/system/temporary_folder.hpp"

namespace gridcast::internal {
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

/// `streams` become its standard ones. Returns an errno value, or 0.
int spawn(pid_t& id, std::vector<std::string> command, std::array<int, 3> streams,
          std::vector<std::string> environment) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (int stream = 0; stream < 3; ++stream)
    posix_spawn_file_actions_adddup2(&files, streams.at(stream), stream);

  // A group of its own lets us kill its children too.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t ignoredByUs;
  sigemptyset(&ignoredByUs);
  for (const int signal : {SIGPIPE, SIGXFSZ}) sigaddset(&ignoredByUs, signal);
  posix_spawnattr_setsigdefault(&attributes, &ignoredByUs);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

  const int error = posix_spawnp(&id, command[0].c_str(), &files, &attributes,
                                 pointersTo(command).data(), pointersTo(environment).data());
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
  start(std::move(command), readEnd.get(), log_.get(), {});
}

Process::Process(std::vector<std::string> command, const Descriptor& input,
                 const Descriptor& output, const std::vector<std::string>& variables)
    : name_(command.at(0)), log_(createNamelessFile(folderForTemporaries())) {
  start(std::move(command), input.get(), output.get(), variables);
}

void Process::start(std::vector<std::string> command, int input, int output,
                    const std::vector<std::string>& variables) {
  errno = spawn(id_, std::move(command), {input, output, log_.get()}, environmentWith(variables));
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

std::string outputOf(std::vector<std::string> command, std::string_view input,
                     const std::vector<std::string>& variables) {
  const fs::path folder = folderForTemporaries();
  const Descriptor in = createNamelessFile(folder);
  const Descriptor out = createNamelessFile(folder);
  if (!writeAll(in.get(), input) || lseek(in.get(), 0, SEEK_SET) != 0)
    failWithErrno(textOf(folder), "write");
  Process(std::move(command), in, out, variables).finish();
  std::string output(lseek(out.get(), 0, SEEK_END), '\0');
  if (pread(out.get(), output.data(), output.size(), 0) != std::ssize(output))
    failWithErrno(textOf(folder), "read");
  return output;
}

void openInBrowser(const std::string& address) {
  std::string program = environmentValue("BROWSER");
  if (program.empty()) {
    // Without a desktop, xdg-open would start a browser for terminals.
    if (environmentValue("DISPLAY").empty() && environmentValue("WAYLAND_DISPLAY").empty()) return;
    program = "xdg-open";
  }
  const Descriptor nothing(open("/dev/null", O_RDWR | O_CLOEXEC));
  pid_t id = 0;
  errno = spawn(id, {program, address}, {nothing.get(), nothing.get(), nothing.get()},
                environmentWith({}));
  if (errno != 0) failWithErrno(program, "start");
}

void keepFromOtherPrograms(int descriptor) { fcntl(descriptor, F_SETFD, FD_CLOEXEC); }

}  // namespace gridcast::internal
