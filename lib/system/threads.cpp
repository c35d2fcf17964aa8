#include "system/threads.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>
#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <vector>

#include "system/baton.hpp"
#include "system/machine.hpp"

namespace gridcast {
namespace {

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

/// Linux may start a thread on the core of the one that made it, and leave both there for as long
/// as a large frame takes. So a worker that starts on that core moves off it, without being tied.
/// A task_scheduler_observer could call this for us, but oneTBB 2021.8 leaks its handle.
class Spreader {
 public:
  explicit Spreader(int threads) : arrivals_(threads) {}

  /// Call from a task. Only each thread's first call has an effect.
  void arrive() {
    const int thread = tbb::this_task_arena::current_thread_index();
    if (thread == 0 || arrivals_[thread]++ > 0 || sched_getcpu() != home_) return;
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
    cpu_set_t others = allowed;
    CPU_CLR(home_, &others);
    if (sched_setaffinity(0, sizeof others, &others) == 0)
      sched_setaffinity(0, sizeof allowed, &allowed);
  }

 private:
  int home_ = sched_getcpu();
  std::vector<int> arrivals_;
};

template <class Work>
void withThreads(int count, std::vector<Baton>& batons, Work work) {
  // Without the control, oneTBB would use no more threads than there are cores.
  const tbb::global_control control(tbb::global_control::max_allowed_parallelism, count);
  for (Baton& baton : batons) baton.give();
  tbb::task_arena(count).execute(work);
  for (const Baton& baton : batons) baton.take();
}

}  // namespace

Threads::Threads() : count_(usableCores()) {}

void Threads::forEach(int items, const std::function<void(int, int)>& work) const {
  const int workers = std::min(count_, items);
  if (workers <= 1) {
    for (int item = 0; item < items; ++item) work(item, 0);
    return;
  }
  std::atomic<int> next{0};
  std::atomic<bool> failed{false};
  std::vector<std::exception_ptr> errors(items);
  Spreader spreader(workers);
  const auto drain = [&](int worker) {
    spreader.arrive();
    for (int item = 0; !failed && (item = next++) < items;) {
      errors[item] = attempt([&] { work(item, worker); });
      if (errors[item]) failed = true;
    }
  };
  std::vector<Baton> batons(workers);
  withThreads(workers, batons, [&] {
    tbb::parallel_for(0, workers, [&](int worker) { batons[worker].hold([&] { drain(worker); }); });
  });
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

void Threads::stream(int items, const Produce& produce, const Consume& consume) const {
  if (count_ == 1) {
    for (int item = 0; item < items; ++item) {
      produce(item, 0, 0);
      consume(item, 0);
    }
    return;
  }
  // Items leave in order and at most slots() are under way, so no two of them share a slot.
  std::vector<Baton> batons(slots() + count_ + 1);  // Slots, workers, and the consumer.
  std::vector<std::exception_ptr> errors(slots());
  std::exception_ptr firstError;
  std::atomic<bool> failed{false};
  int next = 0;
  const auto number = [&](tbb::flow_control& control) {
    if (next == items || failed) control.stop();
    return next == items ? next : next++;
  };
  Spreader spreader(count_);
  const auto make = [&](int item) {
    spreader.arrive();
    const int slot = item % slots();
    const int worker = tbb::this_task_arena::current_thread_index();
    const auto work = [&] { errors[slot] = attempt([&] { produce(item, slot, worker); }); };
    batons[slots() + worker].hold([&] { batons[slot].hold(work); });
    return item;
  };
  const auto deliverFrom = [&](int item, int slot) {
    if (failed) return;
    firstError = errors[slot] ? errors[slot] : attempt([&] { consume(item, slot); });
    failed = firstError != nullptr;
  };
  const auto deliver = [&](int item) {
    const int slot = item % slots();
    batons.back().hold([&] { batons[slot].hold([&] { deliverFrom(item, slot); }); });
  };
  withThreads(count_, batons, [&] {
    tbb::parallel_pipeline(
        slots(), tbb::make_filter<void, int>(tbb::filter_mode::serial_in_order, number) &
                     tbb::make_filter<int, int>(tbb::filter_mode::parallel, make) &
                     tbb::make_filter<int, void>(tbb::filter_mode::serial_in_order, deliver));
  });
  if (firstError) std::rethrow_exception(firstError);
}

}  // namespace gridcast
