#include "base/system/startup.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>

namespace gridcast::internal {

void prepareProgram() {
  // A descriptor that still fails in each closed standard stream, so that no file gets its number.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);  // Or the programs that we start could not be waited for.
}

std::vector<std::string> wordsOfCommandLine(std::span<char*> arguments) {
  return {arguments.begin() + 1, arguments.end()};
}

}  // namespace gridcast::internal
