#include "infer/hessian.hpp"

#include "core/cholesky.hpp"
#include "core/cost.hpp"
#include "core/error.hpp"
#include "core/probe.hpp"
#include "core/rows.hpp"
#include "core/symmetric.hpp"
#include "core/triangular.hpp"
#include "design/gram.hpp"

namespace glmamp {
namespace {

// |l^-1 v|^2 for `count` vectors. fill(range, panel) writes some as rows, and says how many leading zeros they share.
template <class Real>
Vector whitened_squares(Context& context, Block<Real> l, Index count, const auto& fill) {
  Vector result = Vector::Zero(count);
  if (l.rows == 0) return result;
  const Index parts = context.parts_for(cost::gram(l.rows, count, sizeof(Real)));
  const Index rounds = 1 + count / (parts * std::max<Index>(384, 32768 / l.rows));
  std::vector<Buffer<Real>> panels(parts);
  for (Buffer<Real>& panel : panels) panel = Buffer<Real>(1 + count / (parts * rounds), l.rows);
  for (Index round = 0; round < rounds; ++round) {
    context.parallel(parts, [&](Index part) {
      const Range own = share(count, round * parts + part, rounds * parts);
      if (own.size() == 0) return;
      const Block<Real> panel = panels[part].corner(own.size(), l.rows);
      const Range rest{fill(own, panel), l.rows};
      triangular::divide(l.part(rest, rest), panel.part({0, own.size()}, rest));
      for (Index j = rest.begin; j < rest.end; ++j)
        result.segment(own.begin, own.size()) += as_matrix(panel).col(j).template cast<double>().cwiseAbs2();
    });
  }
  return result;
}

}  // namespace

bool can_factorise(const Design& design, Index side) {
  return design.has_entries() && sizeof(double) * square(side) <= design.context().memory_limit;
}

template <class Real>
Vector inverse_diagonal(Context& context, Block<Real> l) {
  return whitened_squares(context, l, l.rows, [](Range range, Block<Real> panel) {
    as_matrix(panel).rightCols(panel.columns - range.begin).setIdentity();
    return range.begin;
  });
}

template <class Real>
Hessian<Real>::Hessian(const Curvature& curvature)
    : design_(curvature.design), factor_(design_.columns(), design_.columns()) {
  constexpr bool single = std::is_same_v<Real, float>;
  const WeightedRows rows(curvature.rows);
  auto matrix = as_matrix(factor_.all());
  // Directions that only the rounding of the entries gives curvature count as flat.
  const Vector noise = (single ? 0 : 10) * design_.rounding().cwiseAbs2();
  Vector sizes;
  for (double tiny = single ? 0 : 1e-13; !accurate_; tiny *= 100) {
    require<std::runtime_error>(tiny < 1, "the fit's curvature is not finite");
    gram(design_, rows.scaled(), Vector::Ones(design_.columns()), Side::columns, 0, factor_.all());
    sizes = matrix.diagonal().template cast<double>() + curvature.ridge;
    padding_ = noise.cwiseMax(tiny).cwiseProduct((sizes.array() > 0).select(sizes, 1));
    matrix.diagonal() = (sizes + padding_).cast<Real>();
    accurate_ = cholesky::extend(design_.context(), factor_.all(), 0);
    if (single) {
      accurate_ &= (matrix.diagonal().template cast<double>().array().square() > 1e-3 * sizes.array()).all();
      return;
    }
  }
  if (!feels_padding(curvature)) return;

  // Only the columns that those before them explain to 1e-9 keep a padding that matters.
  sizes = (sizes.array() > 0).select(sizes, 1);
  if (!refine(curvature, noise.cwiseMax(1e-24).cwiseProduct(sizes))) return;
  const Eigen::ArrayX<bool> aliased =
      matrix.diagonal().template cast<double>().array().square() < 1e-18 * sizes.array();
  if (aliased.any()) refine(curvature, aliased.select(padding_.cwiseMax(1e-13 * sizes), padding_));
}

// A direction with curvature h and padding s adds about h s / (h + s)^2 to this sum, which is small if it is flat and
// if it is well clear of the padding.
template <class Real>
bool Hessian<Real>::feels_padding(const Curvature& curvature) const {
  double sum = 0;
  for (std::uint64_t probe = 0; probe < 3; ++probe) {
    const Vector v = solve(padding_.cwiseSqrt().cwiseProduct(random_probe(padding_.size(), probe)));
    sum += dot_rows(curvature.rows, design_.multiply(v).cwiseAbs2()) + curvature.ridge.dot(v.cwiseAbs2());
  }
  return sum > 1e-7;
}

// A Gram matrix squares the columns' condition number. That of the rows divided by a rough factor does not, and its
// factor corrects the rough one to the accuracy of a QR factorisation. Returns whether it could.
template <class Real>
bool Hessian<Real>::refine(const Curvature& curvature, Vector padding) {
  constexpr Index band = 384;
  Context& context = design_.context();
  const Index k = design_.columns();
  Eigen::MatrixX<Real> correction = Eigen::MatrixX<Real>::Zero(k, k);
  const Block<Real> sum{correction.data(), k, k, k};
  const Buffer<Real> buffer(band, k);
  const auto add_rows = [&](Index count, const auto& fill) {
    for (Index first = 0; first < count; first += band) {
      const Range range{first, std::min(first + band, count)};
      const Block<Real> panel = buffer.corner(range.size(), k);
      fill(range, panel);
      triangular::divide(factor_.all(), panel);
      add_outer_product<Real>(context, 1, blas::Op::transposed, panel, 0, sum);
    }
  };
  const WeightedRows rows(curvature.rows);
  add_rows(rows.size(), [&](Range range, Block<Real> panel) { design_.pack_rows(rows.scaled().part(range), panel); });
  if constexpr (std::is_same_v<Real, double>) add_ranks({correction.data(), static_cast<std::size_t>(k * k)});
  add_rows(k, [&](Range range, Block<Real> panel) {
    as_matrix(panel).setZero();
    for (Index j = range.begin; j < range.end; ++j)
      panel(j - range.begin, j) = static_cast<Real>(std::sqrt(curvature.ridge[j] + padding[j]));
  });
  if (!cholesky::extend(context, sum, 0)) return false;

  // Column j of the product needs only the columns from j on of the rough factor.
  auto l = as_matrix(factor_.all());
  for (Index j = 0; j < k; ++j) {
    context.checkpoint();
    l.col(j).tail(k - j) *= correction(j, j);
    for (Index m = j + 1; m < k; ++m) l.col(j).tail(k - m) += correction(m, j) * l.col(m).tail(k - m);
  }
  padding_ = std::move(padding);
  return true;
}

template <class Real>
Vector Hessian<Real>::null_direction() const {
  const Vector once = solve(padding_.cwiseProduct(random_probe(padding_.size(), design_.context().seed)));
  return solve(padding_.cwiseProduct(once));
}

template <class Real>
Vector Hessian<Real>::solve(Vector right_side) const {
  cholesky::solve(factor_.all(), as_output(right_side));
  return right_side;
}

template <class Real>
Vector Hessian<Real>::inverse_diagonal() const {
  return glmamp::inverse_diagonal(design_.context(), factor_.all());
}

template <class Real>
Vector Hessian<Real>::row_variances() const {
  const WeightedRows all = WeightedRows::all(design_.rows());
  return whitened_squares(design_.context(), factor_.all(), design_.rows(), [&](Range range, Block<Real> panel) {
    design_.pack_rows(all.scaled().part(range), panel);
    return Index{0};
  });
}

template class Hessian<float>;
template class Hessian<double>;
template Vector inverse_diagonal(Context&, Block<double>);

}  // namespace glmamp
