#include "core/blas.hpp"

#include <algorithm>
#include <mutex>
#include <semaphore>
#include <vector>

#include "core/error.hpp"

// The Fortran interface, which every BLAS has. The trailing arguments are the lengths of the character ones.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type's name
#define GLMAMP_DECLARE_BLAS(prefix, Real)                                                                             \
  void prefix##gemm_(const char*, const char*, const int*, const int*, const int*, const Real*, const Real*,          \
                     const int*, const Real*, const int*, const Real*, Real*, const int*, std::size_t, std::size_t);  \
  void prefix##syrk_(const char*, const char*, const int*, const int*, const Real*, const Real*, const int*,          \
                     const Real*, Real*, const int*, std::size_t, std::size_t);                                       \
  void prefix##trsm_(const char*, const char*, const char*, const char*, const int*, const int*, const Real*,         \
                     const Real*, const int*, Real*, const int*, std::size_t, std::size_t, std::size_t, std::size_t); \
  void prefix##potrf_(const char*, const int*, Real*, const int*, int*, std::size_t);
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {
GLMAMP_DECLARE_BLAS(s, float)
GLMAMP_DECLARE_BLAS(d, double)
void dsytrd_(const char*, const int*, double*, const int*, double*, double*, double*, double*, const int*, int*,
             std::size_t);
void dsterf_(const int*, double*, double*, int*);
}

#ifdef GLMAMP_PRIVATE_OPENBLAS
namespace {
std::mutex allocator_lock;
}

// The linker routes OpenBLAS's buffer allocator through these, because its serial build takes no lock.
extern "C" {
void openblas_set_num_threads(int);
void* __real_blas_memory_alloc(int);
void __real_blas_memory_free(void*);

void* __wrap_blas_memory_alloc(int position) {
  const std::scoped_lock lock(allocator_lock);
  return __real_blas_memory_alloc(position);
}
void __wrap_blas_memory_free(void* buffer) {
  const std::scoped_lock lock(allocator_lock);
  __real_blas_memory_free(buffer);
}
}
#endif

namespace glmamp::blas {
namespace {

// Held during each call: OpenBLAS has a fixed number of buffers, and crashes when it runs out.
class Turn {
 public:
  Turn() {
#ifdef GLMAMP_PRIVATE_OPENBLAS
    static std::once_flag first_use;
    std::call_once(first_use, openblas_set_num_threads, 1);
#endif
    turns.acquire();
  }
  ~Turn() { turns.release(); }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;

 private:
  static inline std::counting_semaphore<> turns{48};
};

// A size as Fortran takes it.
class Size {
 public:
  explicit Size(Index size) : size_(static_cast<int>(size)) {
    require(size == size_, "a factorised matrix cannot have a side of ", size);
  }
  operator const int*() const { return &size_; }

 private:
  int size_;
};

template <class Real>
Size stride(Block<Real> a) {
  return Size(std::max<Index>(a.stride, 1));
}

template <class Real>
constexpr auto pick(auto single, auto twice) {
  if constexpr (std::is_same_v<Real, float>) {
    return single;
  } else {
    return twice;
  }
}

const char* flag(Op op) { return op == Op::plain ? "N" : "T"; }

}  // namespace

template <class Real>
void gemm(Real alpha, Op op_a, Block<Real> a, Op op_b, Block<Real> b, Real beta, Block<Real> c) {
  const Turn turn;
  pick<Real>(sgemm_, dgemm_)(flag(op_a), flag(op_b), Size(c.rows), Size(c.columns),
                             Size(op_a == Op::plain ? a.columns : a.rows), &alpha, a.data, stride(a), b.data, stride(b),
                             &beta, c.data, stride(c), 1, 1);
}

template <class Real>
void syrk(Real alpha, Op op, Block<Real> a, Real beta, Block<Real> c) {
  const Turn turn;
  pick<Real>(ssyrk_, dsyrk_)("L", flag(op), Size(c.rows), Size(op == Op::plain ? a.columns : a.rows), &alpha, a.data,
                             stride(a), &beta, c.data, stride(c), 1, 1);
}

template <class Real>
void trsm(Block<Real> l, Block<Real> b) {
  const Turn turn;
  const Real one = 1;
  pick<Real>(strsm_, dtrsm_)("R", "L", "T", "N", Size(b.rows), Size(b.columns), &one, l.data, stride(l), b.data,
                             stride(b), 1, 1, 1, 1);
}

template <class Real>
bool potrf(Block<Real> a) {
  const Turn turn;
  int info = 0;
  pick<Real>(spotrf_, dpotrf_)("L", Size(a.rows), a.data, stride(a), &info, 1);
  return info == 0;
}

void sytrd(Block<double> a, Out diagonal, Out off_diagonal, Out reflector_scales) {
  std::vector<double> work(64 * a.rows);
  const Turn turn;
  int info = 0;
  dsytrd_("L", Size(a.rows), a.data, stride(a), diagonal.data(), off_diagonal.data(), reflector_scales.data(),
          work.data(), Size(std::ssize(work)), &info, 1);
}

void sterf(Out diagonal, Out off_diagonal) {
  int info = 0;
  dsterf_(Size(std::ssize(diagonal)), diagonal.data(), off_diagonal.data(), &info);
  require<std::runtime_error>(info == 0, "the eigenvalue iteration did not converge");
}

template void gemm(float, Op, Block<float>, Op, Block<float>, float, Block<float>);
template void gemm(double, Op, Block<double>, Op, Block<double>, double, Block<double>);
template void syrk(float, Op, Block<float>, float, Block<float>);
template void syrk(double, Op, Block<double>, double, Block<double>);
template void trsm(Block<float>, Block<float>);
template void trsm(Block<double>, Block<double>);
template bool potrf(Block<float>);
template bool potrf(Block<double>);

}  // namespace glmamp::blas
