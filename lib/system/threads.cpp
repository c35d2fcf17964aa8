#include "system/threads.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>
#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

namespace gridcast {
namespace {

template <class Work>
void withThreads(int count, Work work) {
  // Without the control, oneTBB would use no more threads than there are cores.
  const tbb::global_control control(tbb::global_control::max_allowed_parallelism, count);
  tbb::task_arena(count).execute(work);
}

/// What `work` throws, if anything. oneTBB would pass it on too, but which of several is up to
/// chance.
template <class Work>
std::exception_ptr attempt(Work work) {
  try {
    work();
    return nullptr;
  } catch (...) {
    return std::current_exception();
  }
}

int coreCount() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
  return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

}  // namespace

Threads::Threads() : count_(coreCount()) {}

void Threads::forEach(int items, const std::function<void(int, int)>& work) const {
  const int workers = std::min(count_, items);
  if (workers <= 1) {
    for (int item = 0; item < items; ++item) work(item, 0);
    return;
  }
  std::atomic<int> next{0};
  std::atomic<bool> failed{false};
  std::vector<std::exception_ptr> errors(items);
  const auto drain = [&](int worker) {
    for (int item = 0; !failed && (item = next++) < items;) {
      errors[item] = attempt([&] { work(item, worker); });
      if (errors[item]) failed = true;
    }
  };
  withThreads(workers, [&] { tbb::parallel_for(0, workers, drain); });
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

void Threads::stream(int items, const Stage& produce, const Stage& consume) const {
  if (count_ == 1) {
    for (int item = 0; item < items; ++item) {
      produce(item, 0);
      consume(item, 0);
    }
    return;
  }
  // Items leave in order and at most slots() are under way, so no two of them share a slot.
  int next = 0;
  const auto number = [&](tbb::flow_control& control) {
    if (next == items) control.stop();
    return next == items ? next : next++;
  };
  const auto make = [&](int item) {
    produce(item, item % slots());
    return item;
  };
  const auto deliver = [&](int item) { consume(item, item % slots()); };
  withThreads(count_, [&] {
    tbb::parallel_pipeline(
        slots(), tbb::make_filter<void, int>(tbb::filter_mode::serial_in_order, number) &
                     tbb::make_filter<int, int>(tbb::filter_mode::parallel, make) &
                     tbb::make_filter<int, void>(tbb::filter_mode::serial_in_order, deliver));
  });
}

}  // namespace gridcast
