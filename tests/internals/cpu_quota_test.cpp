#include "core/cpu_quota.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace glmamp {
namespace {

// A scratch folder stands for the root of the file system.
class CpuQuota : public testing::Test {
 protected:
  void SetUp() override { ASSERT_NE(mkdtemp(root_.data()), nullptr); }
  void TearDown() override { std::filesystem::remove_all(root_); }

  void write(const std::string& name, const std::string& text) const {
    const std::filesystem::path file = root_ + name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file) << text << '\n';
  }
  void mount(const std::string& lines) const {
    write("/proc/self/mountinfo", "22 1 8:1 / / rw,relatime shared:1 - ext4 /dev/sda1 rw\n" + lines);
  }
  void join(const std::string& lines) const { write("/proc/self/cgroup", lines); }
  void limit_version1(const std::string& group, const std::string& time) const {
    write(group + "/cpu.cfs_quota_us", time);
    write(group + "/cpu.cfs_period_us", "100000");
  }
  std::optional<int> quota() const { return cpu_quota(root_); }

 private:
  std::string root_ = testing::TempDir() + "glmamp-XXXXXX";
};

constexpr const char* version2 = "30 22 0:26 / /sys/fs/cgroup rw shared:4 master:1 - cgroup2 cgroup2 rw,nsdelegate";

TEST_F(CpuQuota, IsRoundedUpToWholeCores) {
  mount(version2);
  join("0::/");
  for (const auto& [text, cores] :
       {std::pair{"1000 100000", 1}, {"100000 100000", 1}, {"150000 100000", 2}, {"400000 50000", 8}}) {
    write("/sys/fs/cgroup/cpu.max", text);
    EXPECT_EQ(quota(), cores) << text;
  }
}

TEST_F(CpuQuota, IsTheLeastOfTheGroupAndItsAncestors) {
  mount(version2);
  join("0::/a/b:c/d");
  write("/sys/fs/cgroup/sibling/cpu.max", "100000 100000");
  write("/sys/fs/cgroup/a/b:c/d/child/cpu.max", "100000 100000");
  write("/sys/fs/cgroup/a/b:c/d/cpu.max", "max 100000");
  EXPECT_EQ(quota(), std::nullopt);
  write("/sys/fs/cgroup/a/cpu.max", "400000 100000");
  EXPECT_EQ(quota(), 4);
  write("/sys/fs/cgroup/a/b:c/d/cpu.max", "600000 100000");
  EXPECT_EQ(quota(), 4);
  write("/sys/fs/cgroup/a/b:c/d/cpu.max", "300000 100000");
  EXPECT_EQ(quota(), 3);
}

TEST_F(CpuQuota, FollowsTheCpuControllerAmongMountsOfBothVersions) {
  mount(
      "31 22 0:27 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw\n"
      "32 22 0:28 / /sys/fs/cgroup/cpuset rw - cgroup cgroup rw,cpuset\n"
      "33 22 0:29 / /sys/fs/cgroup/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct");
  join("3:cpuset:/other\n2:cpu,cpuacct:/a/b\n0::/other");
  limit_version1("/sys/fs/cgroup/cpuset/a/b", "100000");
  limit_version1("/sys/fs/cgroup/cpu,cpuacct/other", "100000");
  limit_version1("/sys/fs/cgroup/cpu,cpuacct/a/b", "-1");
  EXPECT_EQ(quota(), std::nullopt);
  limit_version1("/sys/fs/cgroup/cpu,cpuacct/a", "250000");
  EXPECT_EQ(quota(), 3);
}

TEST_F(CpuQuota, IsFoundWhereOnlyPartOfTheTreeIsMounted) {
  mount(R"(33 22 0:29 /box\134x2d1 /my\040groups ro - cgroup cgroup rw,cpu)");
  limit_version1("/my groups", "500000");
  limit_version1("/my groups/job", "200000");
  join(R"(2:cpu:/box\x2d1)");
  EXPECT_EQ(quota(), 5);
  join(R"(2:cpu:/box\x2d1/job)");
  EXPECT_EQ(quota(), 2);
  join(R"(2:cpu:/box\x2d10)");
  EXPECT_EQ(quota(), std::nullopt);
}

TEST_F(CpuQuota, IsAbsentWhereFilesAreMissingOrMakeNoSense) {
  EXPECT_EQ(quota(), std::nullopt);
  mount(version2);
  write("/sys/fs/cgroup/cpu.max", "100000 100000");
  for (const char* groups : {"", "nonsense", "0::/../outside"}) {
    join(groups);
    EXPECT_EQ(quota(), std::nullopt) << groups;
  }
  join("0::/");
  for (const char* text : {"", "100000", "100000 0", "0 100000", "many", "1e30 1"}) {
    write("/sys/fs/cgroup/cpu.max", text);
    EXPECT_EQ(quota(), std::nullopt) << text;
  }
  mount(R"(30 22 0:26 /\ /sys/fs/cgroup rw - cgroup2 cgroup2 rw)");
  EXPECT_EQ(quota(), std::nullopt);
}

}  // namespace
}  // namespace glmamp
