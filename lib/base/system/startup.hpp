#pragma once

#include <span>
#include <string>
#include <vector>

namespace gridcast::internal {

/// Undoes what a parent process may have set up, so that a closed stream or pipe, or a limit on
/// file size, fails a write with a message. Throws an Error if the program cannot work where it is.
void prepareProgram();

/// The words after the program's name, in UTF-8, from the arguments of `main`.
std::vector<std::string> wordsOfCommandLine(std::span<char*> arguments);

}  // namespace gridcast::internal
