#include "core/triangular.hpp"

#include "core/kernels.hpp"

namespace glmamp::triangular {

template <class Real>
void solve(Block<Real> l, Out x) {
  const auto& kernel = kernels::best<Real>();
  for (Index j = 0; j < l.rows; ++j) {
    x[j] /= l(j, j);
    if (x[j] != 0) kernel.add(l.rows - j - 1, -x[j], &l(j, j) + 1, &x[j] + 1);
  }
}

template <class Real>
void solve_transposed(Block<Real> l, Out x) {
  const auto& kernel = kernels::best<Real>();
  for (Index j = l.rows - 1; j >= 0; --j) x[j] = (x[j] - kernel.dot(l.rows - j - 1, &l(j, j) + 1, &x[j] + 1)) / l(j, j);
}

// By halves, so that most of the work is in products, which run faster than triangular solves.
template <class Real>
void divide(Block<Real> l, Block<Real> b) {
  if (l.rows <= 48) return blas::trsm(l, b);
  const Range rows{0, b.rows};
  const Range first{0, l.rows / 32 * 16};
  const Range second{first.end, l.rows};
  divide(l.part(first, first), b.part(rows, first));
  blas::gemm<Real>(-1, blas::Op::plain, b.part(rows, first), blas::Op::transposed, l.part(second, first), 1,
                   b.part(rows, second));
  divide(l.part(second, second), b.part(rows, second));
}

template void solve(Block<float>, Out);
template void solve(Block<double>, Out);
template void solve_transposed(Block<float>, Out);
template void solve_transposed(Block<double>, Out);
template void divide(Block<float>, Block<float>);
template void divide(Block<double>, Block<double>);

}  // namespace glmamp::triangular
