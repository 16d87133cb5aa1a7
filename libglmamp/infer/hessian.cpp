#include "infer/hessian.hpp"

#include "core/cholesky.hpp"
#include "core/cost.hpp"
#include "core/error.hpp"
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
  for (double tiny = single ? 0 : 1e-13; !accurate_; tiny *= 100) {
    require<std::runtime_error>(tiny < 1, "the fit's curvature is not finite");
    gram(design_, rows.scaled(), Vector::Ones(design_.columns()), Side::columns, 0, factor_.all());
    const Vector sizes = matrix.diagonal().template cast<double>() + curvature.ridge;
    padding_ = tiny * (sizes.array() > 0).select(sizes, 1);
    matrix.diagonal() = (sizes + padding_).cast<Real>();
    accurate_ = cholesky::extend(design_.context(), factor_.all(), 0);
    if (single) {
      accurate_ &= (matrix.diagonal().template cast<double>().array().square() > 1e-3 * sizes.array()).all();
      return;
    }
  }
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
