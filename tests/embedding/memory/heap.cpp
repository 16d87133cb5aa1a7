#include "embedding/memory/heap.hpp"

#include <malloc.h>

#include <atomic>
#include <cstdlib>
#include <new>

namespace {

std::atomic<const support::heap::Rule*> active = nullptr;
std::atomic<int64_t> count = 0, in_use = 0, peak = 0;

bool refused() {
  const support::heap::Rule* const rule = active;
  return rule != nullptr && (*rule)(count++);
}

void* counted(void* block) {
  const int64_t now = in_use += static_cast<int64_t>(malloc_usable_size(block));
  for (int64_t seen = peak; seen < now;) peak.compare_exchange_weak(seen, now);
  return block;
}

}  // namespace

extern "C" {
void* __real_malloc(size_t);
void* __real_calloc(size_t, size_t);
void* __real_realloc(void*, size_t);
void __real_free(void*);

void* __wrap_malloc(size_t size) { return refused() ? nullptr : counted(__real_malloc(size)); }
void* __wrap_calloc(size_t items, size_t size) { return refused() ? nullptr : counted(__real_calloc(items, size)); }
void* __wrap_realloc(void* block, size_t size) {
  if (refused()) return nullptr;
  in_use -= static_cast<int64_t>(malloc_usable_size(block));
  return counted(__real_realloc(block, size));
}
void __wrap_free(void* block) {
  in_use -= static_cast<int64_t>(malloc_usable_size(block));
  __real_free(block);
}
}

// A sanitizer brings all these forms, so none of them may be left out.
void* operator new(size_t size) {
  void* const block = __wrap_malloc(size);
  return block != nullptr ? block : throw std::bad_alloc();
}
void* operator new[](size_t size) { return operator new(size); }
void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept { return __wrap_malloc(size); }
void* operator new[](size_t size, const std::nothrow_t& /*tag*/) noexcept { return __wrap_malloc(size); }
void operator delete(void* block) noexcept { __wrap_free(block); }
void operator delete[](void* block) noexcept { __wrap_free(block); }
void operator delete(void* block, size_t /*size*/) noexcept { __wrap_free(block); }
void operator delete[](void* block, size_t /*size*/) noexcept { __wrap_free(block); }

namespace support::heap {

Watch::Watch(const Rule& rule) { active = &rule; }
Watch::~Watch() { active = nullptr; }

int64_t take_count() { return count.exchange(0); }
int64_t bytes_in_use() { return in_use; }

int64_t peak_of(const std::function<void()>& work) {
  const int64_t before = peak = bytes_in_use();
  work();
  return peak - before;
}

int64_t stride(int64_t count) {
  const char* const chosen = std::getenv("GLMAMP_POINTS");
  return 1 + count / (chosen != nullptr ? std::atoll(chosen) : 60);
}

}  // namespace support::heap
