#pragma once

namespace gridcast::internal {

/// From now on Ctrl-C, a closed terminal and SIGTERM only ask the program to stop, so that it can
/// tidy up. A second such signal ends it at once.
void deferInterrupts();

/// Whether one of those signals has come.
[[nodiscard]] bool isInterrupted();

/// For a command that is meant to be ended by such a signal, so that it is not passed on.
void forgetInterrupt();

/// Throws an Error if one of those signals has come.
void stopIfInterrupted();

/// From now on such a signal cuts short no write and no wait for another program, so that what
/// has been made can be saved.
void finishDespiteInterrupts();
[[nodiscard]] bool finishesDespiteInterrupts();

/// Exits by that signal, if one has come. Only then does a shell stop the loop that we run in.
void passOnInterrupt();

}  // namespace gridcast::internal
