#include "system/interrupt.hpp"

#include <atomic>
#include <csignal>

#include "core/error.hpp"

namespace gridcast {
namespace {

std::atomic<bool> interrupted{false};

}  // namespace

void deferInterrupts() {
  struct sigaction action {};
  action.sa_handler = [](int /*signal*/) { interrupted = true; };
  action.sa_flags = static_cast<int>(SA_RESETHAND);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction before {};
    sigaction(signal, nullptr, &before);
    const bool underNohup = signal == SIGHUP && before.sa_handler == SIG_IGN;
    if (!underNohup) sigaction(signal, &action, nullptr);
  }
}

bool isInterrupted() { return interrupted; }

void stopIfInterrupted() {
  if (interrupted) throw Error("interrupted");
}

void reportBrokenOutputs() {
  struct sigaction action {};
  action.sa_handler = SIG_IGN;
  for (const int signal : {SIGPIPE, SIGXFSZ}) sigaction(signal, &action, nullptr);
}

}  // namespace gridcast
