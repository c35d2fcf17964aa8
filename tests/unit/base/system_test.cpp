#include <gtest/gtest.h>

#include "base/core/error.hpp"
#include "base/system/machine.hpp"
#include "base/system/posix/cpu_quota.hpp"
#include "base/system/temporary_folder.hpp"
#include "base/system/threads.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <latch>
#include <numeric>
#include <set>
#include <thread>

namespace gridcast::internal::testing {
namespace {

TEST(CpuQuota, IsTheLeastOnTheWayUpRoundedUp) {
  TemporaryFolder root;
  root.add("proc/self/cgroup", "0::/jobs/one\n");
  root.add("sys/fs/cgroup/jobs/one/cpu.max", "max 100000\n");
  EXPECT_EQ(cpuQuota(root.path()), std::nullopt);
  root.add("sys/fs/cgroup/jobs/cpu.max", "250000 100000\n");
  EXPECT_EQ(cpuQuota(root.path()), 3);
  root.add("sys/fs/cgroup/cpu.max", "5000 100000\n");
  EXPECT_EQ(cpuQuota(root.path()), 1);
}

TEST(CpuQuota, IsReadFromVersionOneGroups) {
  TemporaryFolder root;
  root.add("proc/self/cgroup", "5:cpuset:/x\n4:cpu,cpuacct:/docker/abc\n");
  root.add("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  root.add("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(cpuQuota(root.path()), std::nullopt);
  root.add("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "200000\n");
  EXPECT_EQ(cpuQuota(root.path()), 2);
}

TEST(Threads, StreamInOrderAndNeverShareASlot) {
  for (const int count : {1, 2, 7}) {
    const Threads threads(count);
    std::vector<int> slots(threads.slots(), -1);
    std::vector<int> consumed;
    const auto produce = [&](int item, int slot, int /*worker*/) {
      EXPECT_EQ(std::exchange(slots.at(slot), item), -1);
      if (item % 5 == 0) std::this_thread::yield();
    };
    threads.stream(500, produce, [&](int /*item*/, int slot) {
      consumed.push_back(std::exchange(slots[slot], -1));
    });
    std::vector<int> all(500);
    std::iota(all.begin(), all.end(), 0);
    EXPECT_EQ(consumed, all);
  }
}

TEST(Threads, PassOnTheFirstItemsErrorAfterAllBeforeIt) {
  const auto produce = [](int item, int /*slot*/, int /*worker*/) {
    if (item >= 40) throw Error(std::to_string(item));
  };
  int consumed = 0;
  try {
    Threads(7).stream(100, produce, [&](int /*item*/, int /*slot*/) { ++consumed; });
    FAIL();
  } catch (const Error& error) {
    EXPECT_EQ(std::pair(std::string(error.what()), consumed), std::pair(std::string("40"), 40));
  }
}

/// Each item waits for all the others, so this ends only if all run at once. Returns their threads.
std::set<pid_t> meetOnThreads(int count) {
  std::latch allHere(count);
  std::vector<pid_t> ids(count);
  Threads(count).forEach(count, [&](int item, int /*worker*/) {
    ids[item] = gettid();
    allHere.arrive_and_wait();
  });
  return {ids.begin(), ids.end()};
}

TEST(Threads, AreKeptFromCallToCall) {
  std::set<pid_t> all;
  for (int call = 0; call < 100; ++call) all.merge(meetOnThreads(3));
  // New threads for each call would make 201. Other tests may have left some in the pool.
  EXPECT_LT(all.size(), 50U);
}

TEST(Threads, ServeCallsFromWithinCalls) {
  std::atomic<std::size_t> total{0};
  Threads(3).forEach(30, [&](int /*item*/, int /*worker*/) { total += meetOnThreads(4).size(); });
  EXPECT_EQ(total, 120U);
}

TEST(Threads, WorkInTheChildOfAFork) {
  for (int round = 0; round < 20; ++round) {
    meetOnThreads(4);
    const pid_t child = fork();
    if (child == 0) {
      alarm(60);
      _exit(static_cast<int>(meetOnThreads(3).size()));
    }
    int status = 0;
    ASSERT_EQ(waitpid(child, &status, 0), child);
    ASSERT_TRUE(WIFEXITED(status));
    ASSERT_EQ(WEXITSTATUS(status), 3);
  }
}

}  // namespace
}  // namespace gridcast::internal::testing
