#include "testing/run/run_cases.hpp"

#include <chrono>
#include <mutex>

#include "base/system/interrupt.hpp"

namespace gridcast::internal {

void runCases(std::span<CaseResult> results, const Threads& threads, const CaseWork& work,
              const CaseReport& report) {
  std::mutex mutex;
  std::vector<bool> isDone(results.size());
  std::size_t reported = 0;
  threads.forEach(static_cast<int>(results.size()), [&](int index, int worker) {
    CaseResult& result = results[index];
    const auto start = std::chrono::steady_clock::now();
    try {
      work(index, worker, result);
    } catch (const std::runtime_error& error) {
      result.status = Status::Error;
      result.message = error.what();
      result.acceptance.reset();
    } catch (const std::bad_alloc&) {
      result.status = Status::Error;
      result.message = messageAt({result.source}, "out of memory");
      result.acceptance.reset();
    }
    result.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    stopIfInterrupted();
    const std::lock_guard lock(mutex);
    isDone[index] = true;
    for (; reported < results.size() && isDone[reported]; ++reported) report(results[reported]);
  });
}

}  // namespace gridcast::internal
