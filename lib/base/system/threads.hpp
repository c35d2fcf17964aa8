#pragma once

#include <functional>

namespace gridcast::internal {

/// How many threads to work on.
class Threads {
 public:
  /// As many as the process has cores.
  Threads();
  explicit Threads(int count) : count_(count) {}

  [[nodiscard]] int count() const { return count_; }

  /// Calls `work(item, worker)` for each item. No two calls at one time have the same `worker`,
  /// which is below `count()`. Rethrows what a call throws.
  void forEach(int items, const std::function<void(int item, int worker)>& work) const;

  /// Calls `produce` for each item in parallel, and `consume` for one at a time, in order. An item
  /// has its `slot`, which is below `slots()`, to itself from the one call to the end of the other,
  /// and its `worker` while it is produced.
  using Produce = std::function<void(int item, int slot, int worker)>;
  using Consume = std::function<void(int item, int slot)>;
  void stream(int items, const Produce& produce, const Consume& consume) const;
  [[nodiscard]] int slots() const { return count_ == 1 ? 1 : 2 * count_; }

 private:
  int count_;
};

}  // namespace gridcast::internal
