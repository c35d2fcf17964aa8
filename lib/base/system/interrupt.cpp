#include "base/system/interrupt.hpp"

#include <atomic>

#include "base/core/error.hpp"
#include "base/system/native.hpp"

namespace gridcast::internal {
namespace {

std::atomic<int> receivedSignal{0};
std::atomic<bool> isFinishing{false};

}  // namespace

void deferInterrupts() {
  native::catchInterrupts([](int signal) { receivedSignal = signal; });
}

bool isInterrupted() { return receivedSignal != 0; }

void forgetInterrupt() { receivedSignal = 0; }

void stopIfInterrupted() {
  if (isInterrupted()) throw Error("interrupted");
}

void finishDespiteInterrupts() { isFinishing = true; }

bool finishesDespiteInterrupts() { return isFinishing; }

void passOnInterrupt() {
  if (receivedSignal != 0) native::endByInterrupt(receivedSignal);
}

}  // namespace gridcast::internal
