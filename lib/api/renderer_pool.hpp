#pragma once

#include <list>
#include <mutex>

#include "engine/render/renderer.hpp"

namespace gridcast::internal {

/// The renderers of one scene that no thread is using just now.
class RendererPool {
 public:
  RendererPool(const World& world, const Lens& lens) : world_(world), lens_(lens) {}

  /// A renderer for one thread. It only tries the lock, since after a fork the thread that held the
  /// lock no longer exists.
  class Loan {
   public:
    explicit Loan(const RendererPool& pool) : pool_(pool) {
      if (const std::unique_lock lock(pool.mutex_, std::try_to_lock); lock && !pool.idle_.empty())
        mine_.splice(mine_.begin(), pool.idle_, pool.idle_.begin());
      if (mine_.empty()) mine_.emplace_front(pool.world_, pool.lens_, bestSimd());
    }
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan() {
      if (const std::unique_lock lock(pool_.mutex_, std::try_to_lock); lock)
        pool_.idle_.splice(pool_.idle_.begin(), mine_);
    }

    [[nodiscard]] bool isFrom(const RendererPool& pool) const { return &pool == &pool_; }
    Renderer* operator->() { return &mine_.front(); }

   private:
    const RendererPool& pool_;
    std::list<Renderer> mine_;
  };

  [[nodiscard]] Size size() const { return lens_.resolution; }

 private:
  const World& world_;
  const Lens& lens_;
  mutable std::mutex mutex_;
  mutable std::list<Renderer> idle_;
};

}  // namespace gridcast::internal
