#include "base/system/thread_pool.hpp"

#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <vector>

#include "base/system/native.hpp"

namespace gridcast::internal {
namespace {

/// A thread that has had no work for so long ends, so that a program at rest has none of ours.
constexpr std::chrono::seconds kLongestIdle{1};

class ThreadPool {
 public:
  void run(int count, const std::function<void(int)>& work) {
    Job job{work, count};
    std::unique_lock lock(mutex_);
    open_.push_back(&job);
    wanted_ += count - 1;
    startThreads();
    lock.unlock();
    for (int worker = 1; worker < count; ++worker) jobAdded_.notify_one();

    work(0);

    lock.lock();
    wanted_ -= count - job.begun;
    std::erase(open_, &job);
    job.ended.wait(lock, [&job] { return job.running == 0; });
  }

 private:
  struct Job {
    const std::function<void(int)>& work;
    int count;
    int begun = 1;
    int running = 0;  ///< On the pool's threads.
    std::condition_variable ended;
  };

  void startThreads() {
    try {
      for (; idle_ < wanted_; ++idle_) native::startThread([this] { serve(); });
    } catch (const std::exception&) {
      // The system allows no more, so the threads that there are do the job.
    }
  }

  void serve() {
    std::unique_lock lock(mutex_);
    while (jobAdded_.wait_for(lock, kLongestIdle, [this] { return !open_.empty(); })) {
      Job& job = *open_.back();
      const int worker = job.begun++;
      if (job.begun == job.count) open_.pop_back();
      --wanted_;
      --idle_;
      ++job.running;
      lock.unlock();
      job.work(worker);
      lock.lock();
      ++idle_;
      if (--job.running == 0) job.ended.notify_one();
    }
    --idle_;
  }

  std::mutex mutex_;
  std::condition_variable jobAdded_;
  std::vector<Job*> open_;  ///< Those with calls that have not begun.
  int wanted_ = 0;          ///< The number of those calls.
  int idle_ = 0;
};

/// It is never destroyed, since its threads may outlive `main`.
ThreadPool& threadPool() {
  static ThreadPool* pool = [] {
    // A child has none of the threads, and the mutex may have been locked at the fork.
    native::afterFork([] { pool = new ThreadPool; });
    return new ThreadPool;
  }();
  return *pool;
}

}  // namespace

void runOnPool(int count, const std::function<void(int)>& work) {
  if (count <= 1) return work(0);
  threadPool().run(count, work);
}

}  // namespace gridcast::internal
