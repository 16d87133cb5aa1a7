#include "solve/newton/screen.hpp"

#include "core/cost.hpp"
#include "core/rows.hpp"
#include "design/coarse.hpp"

namespace glmamp {

Vector Screen::correlations(const Vector& u, Indices working_set, bool rough) {
  const Design& design = problem_.design;
  was_rough_ = false;
  const double price = design.coarse_cost();
  if (price == infinity) return design.adjoint(u);
  // Where the lines are rows, a few columns cost as much to read as all.
  const bool by_rows = any_rank(design.storage().by_rows);
  const double exact_share = rough ? 0 : by_rows ? 1 : 1.2 * std::ssize(working_set) / design.columns();
  const double saving = (1 - exact_share - cost::coarse_entry) * design.product_cost() - 3e5;
  if (saving <= 0 || (lost_ += saving) < price) return design.adjoint(u);

  const double size = sum_rows(u.cwiseAbs());
  if (!(size > 0 && size < infinity)) return design.adjoint(u);
  const Design coarse = design.coarse_copy()->of(design);
  Vector c = size * coarse.adjoint(u / size);
  was_rough_ = rough;
  if (rough) return c;

  // An entry is wrong by half a step at most, and the sums' rounding adds far less.
  Vector errors = u.lpNorm<1>() * coarse.scales();
  add_ranks(as_output(errors));
  std::vector<bool> inside(c.size());
  for (const Index j : working_set) inside[j] = true;
  std::vector<Index> exact;
  for (Index j = 0; j < c.size(); ++j) {
    const ElasticNet& term = problem_.penalty.terms[j];
    if (inside[j] || (!held_at_zero(term) && std::abs(c[j]) + errors[j] > 0.9 * term.l1)) exact.push_back(j);
  }
  c(exact) = design.subset(exact).adjoint(u);
  return c;
}

}  // namespace glmamp
