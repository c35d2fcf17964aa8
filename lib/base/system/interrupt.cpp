#include "base/system/interrupt.hpp"

#include <atomic>
#include <csignal>

#include "base/core/error.hpp"

namespace gridcast::internal {
namespace {

std::atomic<int> receivedSignal{0};
std::atomic<bool> isFinishing{false};

}  // namespace

void prepareSignals() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);
}

void deferInterrupts() {
  struct sigaction action {};
  action.sa_handler = [](int signal) { receivedSignal = signal; };
  action.sa_flags = static_cast<int>(SA_RESETHAND);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction before {};
    sigaction(signal, nullptr, &before);
    const bool underNohup = signal == SIGHUP && before.sa_handler == SIG_IGN;
    if (!underNohup) sigaction(signal, &action, nullptr);
  }
}

bool isInterrupted() { return receivedSignal != 0; }

void forgetInterrupt() { receivedSignal = 0; }

void stopIfInterrupted() {
  if (isInterrupted()) throw Error("interrupted");
}

void finishDespiteInterrupts() { isFinishing = true; }

bool finishesDespiteInterrupts() { return isFinishing; }

void passOnInterrupt() {
  if (receivedSignal == 0) return;
  std::signal(receivedSignal, SIG_DFL);
  std::raise(receivedSignal);
}

}  // namespace gridcast::internal
