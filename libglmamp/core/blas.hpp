// The level-3 BLAS and LAPACK routines in use, on column-major blocks. Each call runs on the calling thread alone.
#pragma once

#include "core/basics.hpp"

namespace glmamp {

// A view of a column-major matrix.
template <class Real>
struct Block {
  Real* data = nullptr;
  Index rows = 0;
  Index columns = 0;
  Index stride = 0;

  Real& operator()(Index i, Index j) const { return data[i + j * stride]; }
  Real* column(Index j) const { return data + j * stride; }
  Block part(Range row_range, Range column_range) const {
    return {data + row_range.begin + column_range.begin * stride, row_range.size(), column_range.size(), stride};
  }
};

namespace blas {

enum class Op { plain, transposed };

// The kernels that were chosen for this processor, where that is known.
const char* kernel_name();

// c = alpha op(a) op(b) + beta c. Transpose one of them: OpenBLAS's kernel for small plain products does not check
// what malloc returns.
template <class Real>
void gemm(Real alpha, Op op_a, Block<Real> a, Op op_b, Block<Real> b, Real beta, Block<Real> c);

// The lower triangle of c = alpha op(a) op(a)' + beta c.
template <class Real>
void syrk(Real alpha, Op op, Block<Real> a, Real beta, Block<Real> c);

// b = b op(l)^-1, for lower triangular l.
template <class Real>
void trsm(Block<Real> l, Block<Real> b, Op op = Op::transposed);

// Overwrites the lower triangle of a with l such that l l' = a. Returns false unless a is positive definite.
template <class Real>
bool potrf(Block<Real> a);

}  // namespace blas
}  // namespace glmamp
