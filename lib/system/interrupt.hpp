#pragma once

namespace gridcast {

/// From now on SIGINT, SIGTERM and SIGHUP only ask the program to stop, so that it can tidy up. A
/// second one ends it at once.
void deferInterrupts();

[[nodiscard]] bool isInterrupted();

/// Throws an Error if one of those signals has come.
void stopIfInterrupted();

/// Makes a closed pipe or a file size limit fail the write, with a message, and not kill silently.
void reportBrokenOutputs();

}  // namespace gridcast
