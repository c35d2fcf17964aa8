#include <pthread.h>

#include <thread>

#include "base/system/native.hpp"

namespace gridcast::internal::native {

void startThread(std::function<void()> work) { std::thread(std::move(work)).detach(); }

void afterFork(void (*renew)()) { pthread_atfork(nullptr, nullptr, renew); }

}  // namespace gridcast::internal::native
