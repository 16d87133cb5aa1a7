#include "core/blas.hpp"

#include <algorithm>

#include "core/blas_workspace.hpp"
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
char* openblas_get_corename();
}

namespace glmamp::blas {
namespace {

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

const char* kernel_name() {
#ifdef GLMAMP_PRIVATE_OPENBLAS
  return openblas_get_corename();
#else
  return "";
#endif
}

template <class Real>
void gemm(Real alpha, Op op_a, Block<Real> a, Op op_b, Block<Real> b, Real beta, Block<Real> c) {
  const Workspace workspace;
  pick<Real>(sgemm_, dgemm_)(flag(op_a), flag(op_b), Size(c.rows), Size(c.columns),
                             Size(op_a == Op::plain ? a.columns : a.rows), &alpha, a.data, stride(a), b.data, stride(b),
                             &beta, c.data, stride(c), 1, 1);
}

template <class Real>
void syrk(Real alpha, Op op, Block<Real> a, Real beta, Block<Real> c) {
  const Workspace workspace;
  pick<Real>(ssyrk_, dsyrk_)("L", flag(op), Size(c.rows), Size(op == Op::plain ? a.columns : a.rows), &alpha, a.data,
                             stride(a), &beta, c.data, stride(c), 1, 1);
}

template <class Real>
void trsm(Block<Real> l, Block<Real> b, Op op) {
  const Workspace workspace;
  const Real one = 1;
  pick<Real>(strsm_, dtrsm_)("R", "L", flag(op), "N", Size(b.rows), Size(b.columns), &one, l.data, stride(l), b.data,
                             stride(b), 1, 1, 1, 1);
}

template <class Real>
bool potrf(Block<Real> a) {
  const Workspace workspace;
  int info = 0;
  pick<Real>(spotrf_, dpotrf_)("L", Size(a.rows), a.data, stride(a), &info, 1);
  return info == 0;
}

template void gemm(float, Op, Block<float>, Op, Block<float>, float, Block<float>);
template void gemm(double, Op, Block<double>, Op, Block<double>, double, Block<double>);
template void syrk(float, Op, Block<float>, float, Block<float>);
template void syrk(double, Op, Block<double>, double, Block<double>);
template void trsm(Block<float>, Block<float>, Op);
template void trsm(Block<double>, Block<double>, Op);
template bool potrf(Block<float>);
template bool potrf(Block<double>);

}  // namespace glmamp::blas
