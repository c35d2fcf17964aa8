#include "base/system/windows/api.hpp"
#include "base/system/windows/errors.hpp"

namespace gridcast::internal::native {

/// With mingw-w64 10, a std::thread may never run if a detached one ends while it starts.
void startThread(std::function<void()> work) {
  using Work = std::function<void()>;
  const auto run = [](void* address) -> DWORD {
    (*std::unique_ptr<Work>(static_cast<Work*>(address)))();
    return 0;
  };
  Work* const forThread = new Work(std::move(work));
  if (descriptorOf(CreateThread(nullptr, 0, run, forThread, 0, nullptr))) return;
  const std::error_code error = errorIf(true);
  delete forThread;
  throw std::system_error(error);
}

void afterFork(void (* /*renew*/)()) {}

}  // namespace gridcast::internal::native
