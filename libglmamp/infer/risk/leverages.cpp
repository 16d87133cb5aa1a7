#include "infer/risk/leverages.hpp"

#include <Eigen/Cholesky>

#include "core/cholesky.hpp"
#include "core/cost.hpp"
#include "core/rows.hpp"
#include "design/gram.hpp"
#include "infer/hessian.hpp"

namespace glmamp {
namespace {

constexpr double least_slack = 1e-12;  // of 1 - leverage

template <class Real>
Leverages by_columns(const Curvature& curvature, const Hessian<Real>& hessian) {
  const Vector variances = hessian.row_variances();
  const Vector slack = (1 - variances.cwiseProduct(curvature.rows).array()).max(least_slack);
  return {variances.cwiseQuotient(slack), 1 - slack.array(), true};
}

}  // namespace

Leverages LeverageFinder::find(const Fitter& fit, const LocalModel& model) {
  const Problem& problem = fit.problem();
  const Curvature& curvature = model.curvature;
  if (!all_rows(curvature.rows.array().isFinite())) return {};
  const Index n = problem.design.total_rows();
  const Index k = curvature.design.columns();
  const bool wide = (curvature.ridge.array() > 0).count() > n;
  // The kernel is a matrix of products between rows, which ranks would have to exchange.
  const bool has_kernel = wide && !is_spread();
  const Index side = has_kernel ? n : k;
  const double exact_cost = cost::gram(side, has_kernel ? k : 2 * n, 8) + cost::cholesky(side, 8);
  const bool exact_formula = is_quadratic(problem);

  // A path of ridge regression, known by its second point. The factor loses digits as the penalty nears the rounding.
  if (exact_formula && anchor_ && curvature.ridge.mean() > 1e-11 * k && RidgeLeverages::fits(curvature)) {
    kernel_ = {}, kernel_columns_ = {};
    const Eigen::ArrayXd slack = (ridge_ ? *ridge_ : ridge_.emplace(curvature)).slacks(curvature).cwiseMax(least_slack);
    return {(curvature.rows.array() > 0).select((1 - slack) / (slack * curvature.rows.array()), 0), 1 - slack, true};
  }
  // The costs are those of about 10 ms, or of an iteration; and of about a second.
  if (exact_cost > (exact_formula ? 5 : 1) * std::max(2e7, 2 * problem.design.product_cost()) && !model.stiff) {
    if (std::optional<Leverages> near = extrapolate(problem, curvature)) return *near;
  }
  Leverages found = [&] {
    const bool affordable = exact_cost < std::max(5e9, random_leverages_cost(curvature));
    const bool exact = affordable && can_factorise(curvature.design, has_kernel ? 1.42 * n : k);
    // Ten warm fits cost about a fifth of what the probes do.
    const bool cheap = exact && exact_cost < std::max(1e8, random_leverages_cost(curvature) / 5);
    if (may_decline_ && wide && !has_kernel && !cheap) return Leverages{};
    if (!exact) return random_leverages(curvature);
    if (has_kernel) return by_rows(curvature);
    if (!needs_double_ && !wide && !exact_formula && !model.stiff && exact_cost > 2e5) {
      if (const Hessian<float> hessian(curvature); hessian.is_accurate()) return by_columns(curvature, hessian);
      needs_double_ = true;
    }
    return by_columns(curvature, Hessian<double>(curvature));
  }();
  anchor_ = {found, static_cast<double>(k), sum_rows(found.values), sum_rows(curvature.rows),
             curvature.ridge.sum() / k};
  return found;
}

// Near the last fit whose leverages were computed they keep their proportions, and their sum is easy to predict.
std::optional<Leverages> LeverageFinder::extrapolate(const Problem& problem, const Curvature& curvature) const {
  if (!anchor_ || !anchor_->leverages.known) return std::nullopt;
  const double k = curvature.design.columns();
  const double stiffening = sum_rows(curvature.rows) / anchor_->curvature;
  const double shrinking = anchor_->ridge > 0 ? curvature.ridge.sum() / k / anchor_->ridge / stiffening : 1;
  const double kept = std::min(anchor_->df / anchor_->columns, 1.0);
  const double df = k * kept / (kept + (1 - kept) * shrinking);
  const double drift = std::abs(std::log(k / anchor_->columns)) + std::abs(std::log(stiffening)) +
                       5 * (1 - kept) * std::abs(std::log(shrinking));
  const Vector in_use = rows_in_use(problem);
  if (!(drift < 0.4 && drift * df < 0.03 * (sum_rows(in_use) - df))) return std::nullopt;
  Leverages near = anchor_->leverages;
  near.steps *= step_for_leverage(near.steps.cwiseProduct(curvature.rows), in_use, df);
  near.values = leverages_of(near.steps, curvature);
  return all_rows(near.steps.array().isFinite()) ? std::optional(near) : std::nullopt;
}

// With S = diag(rows)^1/2, K the kernel and B = I + S K S, the hat matrix of the penalised columns is I - B^-1.
Leverages LeverageFinder::by_rows(const Curvature& curvature) {
  const Design& design = curvature.design;
  const Index n = design.rows();
  std::vector<Index> penalised, unpenalised;
  for (Index j = 0; j < design.columns(); ++j) (curvature.ridge[j] > 0 ? penalised : unpenalised).push_back(j);
  const double unit = curvature.ridge.mean();
  if (kernel_columns_ != curvature.active) {
    kernel_ = Buffer<double>(n, n);
    gram(design.subset(penalised), WeightedRows::all(n).scaled(), (unit / curvature.ridge(penalised).array()).sqrt(),
         Side::rows, 0, kernel_.all());
    kernel_columns_ = curvature.active;
  }
  // A row without curvature is given a trace of it, from which its step can be read.
  const auto kernel = as_matrix(kernel_.all());
  const Vector rows = curvature.rows.cwiseMax(1e-7 * unit / kernel.diagonal().mean());
  const Vector roots = rows.cwiseSqrt();
  const Buffer<double> factor(n, n);
  for (Index j = 0; j < n; ++j) {
    as_matrix(factor.all()).col(j).tail(n - j) = roots[j] / unit * roots.cwiseProduct(kernel.col(j)).tail(n - j);
    factor.all()(j, j) += 1;
  }
  if (!cholesky::extend(design.context(), factor.all(), 0)) return {};
  Vector slack = inverse_diagonal(design.context(), factor.all());

  const Design others = design.subset(unpenalised);
  Matrix columns(n, others.columns());
  Matrix solved(n, others.columns());
  for (Index j = 0; j < others.columns(); ++j) {
    solved.col(j) = columns.col(j) = roots.cwiseProduct(others.multiply(Vector::Unit(others.columns(), j)));
    cholesky::solve(factor.all(), Out(solved.col(j).data(), n));
  }
  const Matrix weighed = (columns.transpose() * solved).ldlt().solve(solved.transpose());
  slack = (slack - solved.cwiseProduct(weighed.transpose()).rowwise().sum()).cwiseMax(least_slack).cwiseMin(1);
  return {(1 - slack.array()) / (slack.array() * rows.array()), 1 - slack.array(), true};
}

}  // namespace glmamp
