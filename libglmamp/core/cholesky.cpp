#include "core/cholesky.hpp"

#include <algorithm>
#include <cmath>

#include "core/cost.hpp"
#include "core/kernels.hpp"
#include "core/probe.hpp"
#include "core/symmetric.hpp"
#include "core/triangular.hpp"

namespace glmamp::cholesky {
namespace {

// Given the factor's block at `done`, computes its rows `rest` below that block, and updates the matrix beside them.
template <class Real>
void eliminate(Context& context, Block<Real> l, Range done, Range rest) {
  if (done.size() == 0 || rest.size() == 0) return;
  const Block<Real> below = l.part(rest, done);
  const double work = cost::level3(square(done.size()) * rest.size(), sizeof(Real));
  context.in_brief_parts(work, [&](Index part, Index parts) {
    parts = std::min(parts, 1 + rest.size() / 32);
    if (part < parts)
      triangular::divide(l.part(done, done), below.part(share(below.rows, part, parts), {0, below.columns}));
  });
  add_outer_product<Real>(context, -1, blas::Op::plain, below, 0, l.part(rest, rest));
}

}  // namespace

template <class Real>
bool extend(Context& context, Block<Real> l, Index factored) {
  constexpr Index panel_width = 192;
  eliminate(context, l, {0, factored}, {factored, l.rows});
  for (Index begin = factored; begin < l.rows; begin += panel_width) {
    const Range panel{begin, std::min(begin + panel_width, l.rows)};
    if (!blas::potrf(l.part(panel, panel))) return false;
    eliminate(context, l, panel, {panel.end, l.rows});
  }
  return true;
}

template <class Real>
void remove(Block<Real> l, Index variable) {
  // Rotations fold the variable's column into the later ones.
  Real* const leaving = l.column(variable);
  for (Index j = variable + 1; j < l.rows; ++j) {
    if (leaving[j] == 0) continue;
    const Real length = std::sqrt(l(j, j) * l(j, j) + leaving[j] * leaving[j]);
    kernels::best<Real>().rotate(l.rows - j, l(j, j) / length, leaving[j] / length, &l(j, j), leaving + j);
    leaving[j] = 0;
  }
  for (Index j = 0; j < variable; ++j) l(variable, j) = 0;
  l(variable, variable) = 1;
}

template <class Real>
void solve(Block<Real> l, Out x) {
  triangular::solve(l, x);
  triangular::solve_transposed(l, x);
}

template <class Real>
double least_eigenvalue(Block<Real> l, std::uint64_t seed) {
  Vector x = random_probe(l.rows, seed);
  for (int iteration = 0; iteration < 2; ++iteration) {
    x.normalize();
    solve(l, as_output(x));
  }
  return 1 / x.norm();
}

template bool extend(Context&, Block<float>, Index);
template bool extend(Context&, Block<double>, Index);
template void remove(Block<float>, Index);
template void remove(Block<double>, Index);
template void solve(Block<float>, Out);
template void solve(Block<double>, Out);
template double least_eigenvalue(Block<float>, std::uint64_t);
template double least_eigenvalue(Block<double>, std::uint64_t);

}  // namespace glmamp::cholesky
