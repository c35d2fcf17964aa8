#include <gtest/gtest.h>

#include "system/machine.hpp"
#include "system/output_file.hpp"
#include "system/temporary_folder.hpp"

namespace gridcast::internal::testing {
namespace {

TEST(CpuQuota, IsTheLeastOnTheWayUpRoundedUp) {
  const TemporaryFolder root;
  writeFile(root.path() / "proc/self/cgroup", "0::/jobs/one\n");
  writeFile(root.path() / "sys/fs/cgroup/jobs/one/cpu.max", "max 100000\n");
  EXPECT_EQ(cpuQuota(root.path()), std::nullopt);
  writeFile(root.path() / "sys/fs/cgroup/jobs/cpu.max", "250000 100000\n");
  EXPECT_EQ(cpuQuota(root.path()), 3);
  writeFile(root.path() / "sys/fs/cgroup/cpu.max", "5000 100000\n");
  EXPECT_EQ(cpuQuota(root.path()), 1);
}

TEST(CpuQuota, IsReadFromVersionOneGroups) {
  const TemporaryFolder root;
  writeFile(root.path() / "proc/self/cgroup", "5:cpuset:/x\n4:cpu,cpuacct:/docker/abc\n");
  writeFile(root.path() / "sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  writeFile(root.path() / "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(cpuQuota(root.path()), std::nullopt);
  writeFile(root.path() / "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "200000\n");
  EXPECT_EQ(cpuQuota(root.path()), 2);
}

}  // namespace
}  // namespace gridcast::internal::testing
