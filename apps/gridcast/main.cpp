#include <array>
#include <exception>
#include <new>

#include "base/system/interrupt.hpp"
#include "base/system/startup.hpp"
#include "command.hpp"
#include "console.hpp"

namespace gridcast::internal::cli {
namespace {

Exit run(std::span<char*> arguments) {
  try {
    prepareProgram();
    const std::array commands{renderCommand(), pathCommand(),   viewCommand(),   testCommand(),
                              reviewCommand(), acceptCommand(), reportCommand(), mergeCommand(),
                              diffCommand(),   probeCommand(),  mapCommand(),    fisheyeCommand(),
                              checkCommand(),  importCommand(), fitCommand(),    initCommand()};
    Command* command = parseCommandLine(wordsOfCommandLine(arguments), commands);
    return command == nullptr ? Exit::Success : command->run();
  } catch (const std::bad_alloc&) {
    printError("out of memory");
  } catch (const std::exception& error) {
    printError(error.what());
  }
  return Exit::Trouble;
}

}  // namespace
}  // namespace gridcast::internal::cli

int main(int argc, char** argv) {
  const auto exit = gridcast::internal::cli::run({argv, argv + argc});
  gridcast::internal::passOnInterrupt();
  return static_cast<int>(exit);
}
