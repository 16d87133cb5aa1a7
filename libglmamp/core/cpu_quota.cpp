#include "core/cpu_quota.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "core/basics.hpp"

namespace glmamp {
namespace {

using Path = std::filesystem::path;

bool lists_cpu(const std::string& controllers) { return ("," + controllers + ",").contains(",cpu,"); }

// In mountinfo, a space or a backslash in a path is a backslash and three octal digits.
std::string unescaped(std::string path) {
  for (std::size_t at = 0; (at = path.find('\\', at)) != std::string::npos; ++at) {
    path.replace(at, 4, 1, static_cast<char>(std::stoi(path.substr(at + 1, 3), nullptr, 8)));
  }
  return path;
}

// The process's group, from lines of the form number:controllers:path. Version 2 names no controllers.
Path own_group(const std::string& prefix, bool version2) {
  std::ifstream groups(prefix + "/proc/self/cgroup");
  for (std::string number, controllers, path;
       std::getline(groups, number, ':') && std::getline(groups, controllers, ':') && std::getline(groups, path);) {
    if (version2 ? controllers.empty() : lists_cpu(controllers)) return path;
  }
  return {};
}

// A group without a quota has "max" or -1 in its place, or no such file.
double quota_of(const Path& group, bool version2) {
  double time = 0, period = 0;
  if (version2) {
    std::ifstream(group / "cpu.max") >> time >> period;
  } else {
    std::ifstream(group / "cpu.cfs_quota_us") >> time;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  return time > 0 && period > 0 ? time / period : infinity;
}

// The least quota that shows through one line of mountinfo. A container may mount only its own part of the tree.
double quota_under(const std::string& prefix, const std::string& mount) {
  std::istringstream fields(mount);
  std::string skipped, top, place, type, options;
  fields >> skipped >> skipped >> skipped >> top >> place;
  while (fields >> skipped && skipped != "-") continue;
  fields >> type >> skipped >> options;
  const bool version2 = type == "cgroup2";
  if (!version2 && !(type == "cgroup" && lists_cpu(options))) return infinity;

  const Path way_down = own_group(prefix, version2).lexically_relative(unescaped(top));
  if (way_down.empty() || *way_down.begin() == "..") return infinity;
  Path group = prefix + unescaped(place);
  double least = quota_of(group, version2);
  for (const Path& step : way_down) least = std::min(least, quota_of(group /= step, version2));
  return least;
}

}  // namespace

std::optional<int> cpu_quota(const std::string& prefix) noexcept try {
  std::ifstream mounts(prefix + "/proc/self/mountinfo");
  double least = infinity;
  for (std::string mount; std::getline(mounts, mount);) least = std::min(least, quota_under(prefix, mount));
  if (least > std::numeric_limits<int>::max()) return std::nullopt;
  return static_cast<int>(std::ceil(least));
} catch (const std::exception&) {
  return std::nullopt;
}

}  // namespace glmamp
