// The limit that Linux's control groups put on this process's CPU time, as a container's `--cpus` does.
#pragma once

#include <optional>
#include <string>

namespace glmamp {

// In cores, rounded up: the least quota of the process's group and its ancestors, under either version of cgroups.
// What cannot be read sets no limit. Every path that is opened begins with `prefix`.
std::optional<int> cpu_quota(const std::string& prefix = "") noexcept;

}  // namespace glmamp
