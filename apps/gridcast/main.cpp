#include <array>
#include <exception>
#include <new>

#include "command.hpp"
#include "console.hpp"
#include "system/file.hpp"
#include "system/interrupt.hpp"

int main(int argc, char** argv) {
  namespace cli = gridcast::cli;
  gridcast::reserveStandardStreams();
  gridcast::reportBrokenOutputs();
  try {
    const std::array commands{cli::renderCommand(),  cli::pathCommand(),  cli::testCommand(),
                              cli::diffCommand(),    cli::probeCommand(), cli::mapCommand(),
                              cli::fisheyeCommand(), cli::checkCommand(), cli::importCommand(),
                              cli::initCommand()};
    cli::Command* command = cli::parseCommandLine({argv + 1, argv + argc}, commands);
    return static_cast<int>(command == nullptr ? cli::Exit::Success : command->run());
  } catch (const std::bad_alloc&) {
    cli::printError("out of memory");
  } catch (const std::exception& error) {
    cli::printError(error.what());
  }
  return static_cast<int>(cli::Exit::Trouble);
}
