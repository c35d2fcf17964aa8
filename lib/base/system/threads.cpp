#include "base/system/threads.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <utility>
#include <vector>

#include "base/system/machine.hpp"
#include "base/system/thread_pool.hpp"

namespace gridcast::internal {
namespace {

/// What `work` throws, if anything.
template <class Work>
std::exception_ptr attempt(Work work) {
  try {
    work();
    return nullptr;
  } catch (...) {
    return std::current_exception();
  }
}

/// Items on their way through `Threads::stream`. They leave in order, and at most one for each slot
/// is under way, so item N can have the slot N mod slots.
class Pipeline {
 public:
  Pipeline(int items, int slots, const Threads::Produce& produce, const Threads::Consume& consume)
      : items_(items), slots_(slots), produce_(produce), consume_(consume) {}

  void work(int worker) {
    std::unique_lock lock(mutex_);
    while (true) {
      slotFreed_.wait(lock,
                      [this] { return isOver() || started_ < consumed_ + std::ssize(slots_); });
      if (isOver()) return;
      const int item = started_++;
      Slot& slot = slots_[slotOf(item)];
      lock.unlock();
      slot.error = attempt([&] { produce_(item, slotOf(item), worker); });
      lock.lock();
      slot.isProduced = true;
      // Whoever produces the oldest item passes it on, with all that have waited for it.
      if (item == consumed_) consumeInOrder(lock);
    }
  }

  [[nodiscard]] std::exception_ptr error() const { return error_; }

 private:
  struct Slot {
    bool isProduced = false;
    std::exception_ptr error;
  };

  [[nodiscard]] bool isOver() const { return started_ == items_ || error_; }
  [[nodiscard]] int slotOf(int item) const { return item % static_cast<int>(slots_.size()); }

  void consumeInOrder(std::unique_lock<std::mutex>& lock) {
    while (!error_ && slots_[slotOf(consumed_)].isProduced) {
      const int item = consumed_;
      Slot& slot = slots_[slotOf(item)];
      lock.unlock();
      if (!slot.error) slot.error = attempt([&] { consume_(item, slotOf(item)); });
      lock.lock();
      error_ = std::exchange(slot, {}).error;
      ++consumed_;
      slotFreed_.notify_all();
    }
  }

  int items_;
  std::vector<Slot> slots_;
  const Threads::Produce& produce_;
  const Threads::Consume& consume_;
  std::mutex mutex_;
  std::condition_variable slotFreed_;
  int started_ = 0;
  int consumed_ = 0;
  std::exception_ptr error_;
};

}  // namespace

Threads::Threads() : count_(usableCores()) {}

void Threads::forEach(int items, const std::function<void(int, int)>& work) const {
  if (std::min(count_, items) <= 1) {
    for (int item = 0; item < items; ++item) work(item, 0);
    return;
  }
  std::atomic<int> next{0};
  std::atomic<bool> failed{false};
  std::vector<std::exception_ptr> errors(items);
  runOnPool(std::min(count_, items), [&](int worker) {
    for (int item = 0; !failed && (item = next++) < items;) {
      errors[item] = attempt([&] { work(item, worker); });
      if (errors[item]) failed = true;
    }
  });
  // The error of the first item is thrown, so that the message does not depend on timing.
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

void Threads::stream(int items, const Produce& produce, const Consume& consume) const {
  Pipeline pipeline(items, slots(), produce, consume);
  runOnPool(std::min(count_, items), [&](int worker) { pipeline.work(worker); });
  if (pipeline.error()) std::rethrow_exception(pipeline.error());
}

}  // namespace gridcast::internal
