#include "core/tridiagonal.hpp"

#include <algorithm>
#include <cmath>

#include "core/buffer.hpp"
#include "core/error.hpp"
#include "core/kernels.hpp"
#include "core/symmetric.hpp"

namespace glmamp {
namespace {

// a v, in one pass over the lower triangle of a.
Vector symmetric_product(Context& context, Block<double> a, const double* v) {
  using kernels::group;
  const Index size = a.rows;
  const Index parts = context.parts_for(square(size) / 2);
  Matrix partial = Matrix::Zero(size, parts);
  context.parallel(parts, [&](Index part) {
    double* const own = partial.col(part).data();
    for (Index first = part * group; first < size; first += parts * group) {
      const Index last = std::min(first + group, size);
      for (Index j = first; j < last; ++j) {
        for (Index i = first; i < last; ++i) own[i] += a(std::max(i, j), std::min(i, j)) * v[j];
      }
      if (last == size) break;
      kernels::Lines<double> lines{};
      for (int l = 0; l < group; ++l) lines.entries[l] = a.column(first + l), lines.factor[0][l] = v[first + l];
      kernels::best<double>().pass({&lines, &lines, nullptr, {v}, {own}, 1, last, size});
      for (int l = 0; l < group; ++l) own[first + l] += lines.factor[0][l];
    }
  });
  return partial.rowwise().sum();
}

// Overwrites x with the v whose reflection takes x to `image` times the first axis. Returns the reflection's scale.
double make_reflector(Eigen::Map<Vector> x, double& image) {
  const double first = std::exchange(x[0], 0);
  const double rest = x.blueNorm();
  const bool reflects = !(rest < std::numeric_limits<double>::min() / epsilon);
  image = reflects ? -std::copysign(std::hypot(first, rest), first) : first;
  if (reflects) x /= first - image;
  x[0] = 1;
  return reflects ? (image - first) / image : 0;
}

// A QL step with Wilkinson's shift on rows `top` to `bottom`, in the form of Pal, Walker and Kahan, which takes the
// squares of the off-diagonal and needs no roots.
void shifted_step(Vector& d, Vector& squares, Index top, Index bottom) {
  const double coupling = std::sqrt(squares[top]);
  const double spread = (d[top + 1] - d[top]) / (2 * coupling);
  const double shift = d[top] - coupling / (spread + std::copysign(std::hypot(spread, 1), spread));
  double cosine2 = 1;
  double sine2 = 0;
  double gamma = d[bottom] - shift;
  double pivot2 = square(gamma);
  for (Index i = bottom - 1; i >= top; --i) {
    const double length2 = pivot2 + squares[i];
    squares[i + 1] = sine2 * length2;
    const double last_cosine2 = std::exchange(cosine2, pivot2 / length2);
    sine2 = squares[i] / length2;
    const double last_gamma = std::exchange(gamma, cosine2 * (d[i] - shift) - sine2 * gamma);
    d[i + 1] = last_gamma + (d[i] - gamma);
    pivot2 = cosine2 != 0 ? square(gamma) / cosine2 : last_cosine2 * squares[i];
  }
  squares[top] = sine2 * pivot2;
  d[top] = shift + gamma;
}

}  // namespace

Tridiagonal tridiagonalise(Context& context, Block<double> a, Vector& scales) {
  constexpr Index panel_width = 32;
  const auto& kernel = kernels::best<double>();
  const Index size = a.rows;
  Tridiagonal result{Vector::Zero(size), Vector::Zero(size)};
  scales = Vector::Zero(size);
  // A reflection subtracts v w' + w v', which is (p p' - m m') / 2 for p = v + w and m = v - w. Those of a panel are
  // collected, and subtracted from the rest of the matrix together.
  const Buffer<double> buffers[] = {{size, panel_width}, {size, panel_width}};
  const Block<double> plus = buffers[0].all();
  const Block<double> minus = buffers[1].all();
  for (Index k = 0, pending = 0;; ++k) {
    for (Index j = 0; j < pending; ++j) {
      kernel.add(size - k, -plus(k, j) / 2, &plus(k, j), &a(k, k));
      kernel.add(size - k, minus(k, j) / 2, &minus(k, j), &a(k, k));
    }
    result.diagonal[k] = a(k, k);
    const Range rest{k + 1, size};
    if (rest.size() == 0) return result;

    const Eigen::Map<Vector> v(&a(rest.begin, k), rest.size());
    scales[k] = make_reflector(v, result.off_diagonal[k]);
    Vector w = symmetric_product(context, a.part(rest, rest), v.data());
    for (Index j = 0; j < pending; ++j) {
      for (const auto& [term, sign] : {std::pair(&plus(rest.begin, j), -0.5), std::pair(&minus(rest.begin, j), 0.5)})
        kernel.add(rest.size(), sign * kernel.dot(rest.size(), term, v.data()), term, w.data());
    }
    w = scales[k] * (w - scales[k] / 2 * w.dot(v) * v);

    // Brought to the same size, neither vector is lost in the sum.
    const double balance = std::sqrt(w.cwiseAbs().maxCoeff());
    if (balance > 0) w /= balance;
    Vector::Map(&plus(rest.begin, pending), rest.size()) = balance * v + w;
    Vector::Map(&minus(rest.begin, pending), rest.size()) = balance * v - w;
    if (++pending < panel_width) continue;
    add_outer_product(context, -0.5, blas::Op::plain, plus.part(rest, {0, pending}), 0, a.part(rest, rest));
    add_outer_product(context, 0.5, blas::Op::plain, minus.part(rest, {0, pending}), 0, a.part(rest, rest));
    pending = 0;
  }
}

Vector Tridiagonal::eigenvalues(Context& context) const {
  const double unit = std::max(diagonal.cwiseAbs().maxCoeff(), off_diagonal.cwiseAbs().maxCoeff());
  if (unit == 0) return diagonal;
  Vector d = diagonal / unit;
  Vector squares = (off_diagonal / unit).cwiseAbs2();
  for (Index top = 0, steps = 0; top < d.size();) {
    Index bottom = top;
    while (squares[bottom] > square(epsilon / 2)) ++bottom;
    if (bottom == top) {
      ++top;
      continue;
    }
    require<std::runtime_error>(++steps <= 30 * d.size(), "the eigenvalue iteration did not converge");
    context.checkpoint();
    shifted_step(d, squares, top, bottom);
  }
  std::ranges::sort(as_output(d));
  return unit * d;
}

}  // namespace glmamp
