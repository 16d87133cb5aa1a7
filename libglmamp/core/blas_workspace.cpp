#include "core/blas_workspace.hpp"

#ifdef GLMAMP_PRIVATE_OPENBLAS

#include <sys/mman.h>

#include <array>
#include <atomic>
#include <mutex>
#include <new>

namespace {

// OpenBLAS's BUFFER_SIZE on x86-64, and a page. A call touches a few megabytes of it.
constexpr std::size_t buffer_bytes = (std::size_t{128} << 20) + 4096;

// Buffers between calls. There is no lock, which another thread could be holding when the host forks.
class Spares {
 public:
  void* take() {
    for (std::atomic<void*>& slot : slots_) {
      if (void* const buffer = slot != nullptr ? slot.exchange(nullptr) : nullptr) return buffer;
    }
    return nullptr;
  }

  void put(void* buffer) {
    for (std::atomic<void*>& slot : slots_) {
      if (void* empty = nullptr; slot.compare_exchange_strong(empty, buffer)) return;
    }
    munmap(buffer, buffer_bytes);
  }

 private:
  std::array<std::atomic<void*>, 64> slots_{};
};

constinit Spares spares;
constinit thread_local void* current = nullptr;

}  // namespace

// The linker routes OpenBLAS's allocator through these. Only the idle workers of a threaded build have no workspace.
extern "C" {
void openblas_set_num_threads(int);
void* __real_blas_memory_alloc(int);
void __real_blas_memory_free(void*);

void* __wrap_blas_memory_alloc(int position) {
  return current != nullptr ? current : __real_blas_memory_alloc(position);
}
void __wrap_blas_memory_free(void* buffer) {
  if (buffer != current) __real_blas_memory_free(buffer);
}
}

glmamp::blas::Workspace::Workspace() {
  static std::once_flag first_use;
  std::call_once(first_use, openblas_set_num_threads, 1);
  if ((current = spares.take()) != nullptr) return;
  void* const buffer =
      mmap(nullptr, buffer_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (buffer == MAP_FAILED) throw std::bad_alloc();
  current = buffer;
}

glmamp::blas::Workspace::~Workspace() {
  spares.put(current);
  current = nullptr;
}

#else

// The system's BLAS looks after its own memory.
glmamp::blas::Workspace::Workspace() = default;
glmamp::blas::Workspace::~Workspace() = default;

#endif
