#pragma once

namespace glmamp::blas {

// The scratch memory of the BLAS calls that this thread makes during the object's life. OpenBLAS's own allocator
// retries for ever when memory runs out, has a fixed number of buffers, and in the serial build takes no lock.
class Workspace {
 public:
  // Throws std::bad_alloc.
  Workspace();
  ~Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
};

}  // namespace glmamp::blas
