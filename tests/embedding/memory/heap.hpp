// Watches every allocation of the program: the linker routes malloc here, and operator new calls malloc.
#pragma once

#include <cstdint>
#include <functional>

namespace support::heap {

// Called with the number of each allocation, from 0, on whichever thread makes it. Returns whether to refuse it.
using Rule = std::function<bool(int64_t)>;

// Applies a rule during the object's life.
class Watch {
 public:
  explicit Watch(const Rule& rule);
  ~Watch();
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
};

// The allocations under a watch since the last call.
int64_t take_count();

int64_t bytes_in_use();
// The most that `work` had in use at once, beyond what was in use before.
int64_t peak_of(const std::function<void()>& work);

// Every k-th of `count` allocations, with k such that there are about 60, or as many as GLMAMP_POINTS says.
int64_t stride(int64_t count);

}  // namespace support::heap
