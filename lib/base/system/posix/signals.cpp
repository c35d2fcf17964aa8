#include <csignal>

#include "base/system/native.hpp"

namespace gridcast::internal::native {

void catchInterrupts(void (*note)(int)) {
  struct sigaction action {};
  action.sa_handler = note;
  action.sa_flags = static_cast<int>(SA_RESETHAND);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction before {};
    sigaction(signal, nullptr, &before);
    const bool underNohup = signal == SIGHUP && before.sa_handler == SIG_IGN;
    if (!underNohup) sigaction(signal, &action, nullptr);
  }
}

void endByInterrupt(int number) {
  std::signal(number, SIG_DFL);
  std::raise(number);
}

}  // namespace gridcast::internal::native
