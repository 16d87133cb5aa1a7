#include "fit/reference.hpp"

#include <Eigen/Cholesky>

namespace support {
namespace {

struct Slopes {
  double first, second;
};

// The derivatives of |r| under a logarithmic barrier of weight mu; with mu = 0, the sign.
Slopes soft_absolute(double r, double mu) {
  const double root = std::hypot(r, mu);
  if (root == 0) return {0, 0};
  return {r / (mu + root), mu / (root * (mu + root))};
}

long double loss_value(const Problem& problem, long double y, long double z) {
  const long double r = y - z;
  const long double c = problem.bend;
  if (problem.loss == "square") return r * r / 2;
  if (problem.loss == "huber") return std::abs(r) < c ? r * r / 2 : c * std::abs(r) - c * c / 2;
  if (problem.loss == "logcosh")
    return c * c *
           (std::abs(r / c) < 30 ? std::log1p(2 * std::pow(std::sinh(r / c / 2), 2))
                                 : std::abs(r / c) - std::log(2.0L));
  if (problem.loss == "absolute") return std::abs(r);
  if (problem.loss == "quantile") return r * (problem.tau - (r < 0 ? 1 : 0));
  if (problem.loss == "logistic") return y * z < -100 ? -y * z : std::log1p(std::exp(-y * z));
  if (problem.loss == "hinge") return std::max(0.0L, 1 - y * z);
  return std::exp(z) - y * z;
}

Slopes loss_slopes(const Problem& problem, double y, double z, double mu) {
  const double r = z - y;
  const double c = problem.bend;
  if (problem.loss == "square") return {r, 1};
  if (problem.loss == "huber")
    return {std::clamp(r, -c, c), std::abs(r) < c ? 1 : 1e-3 * std::sqrt(mu) * c / std::abs(r)};
  if (problem.loss == "logcosh") return {c * std::tanh(r / c), std::pow(std::cosh(r / c), -2)};
  if (problem.loss == "logistic") return {-y / (1 + std::exp(y * z)), 1 / (2 + 2 * std::cosh(z))};
  if (problem.loss == "poisson") return {std::exp(z) - y, std::exp(z)};
  const Slopes absolute = soft_absolute(r, mu);
  if (problem.loss == "absolute") return absolute;
  const double tilt = problem.loss == "hinge" ? -y / 2 : 0.5 - problem.tau;
  return {absolute.first / 2 + tilt, absolute.second / 2};
}

// The problem on columns of unit length with the intercept's in front, and with held coefficients moved to the offset.
struct Reduced {
  explicit Reduced(const Problem& problem) : problem(problem), held(VectorXd::Zero(problem.x.cols() + 1)) {
    const VectorXd scales = problem.penalty_scales();
    const auto add = [&](int position, const VectorXd& column, double l1, double l2, double low, double high) {
      const double length = std::sqrt(problem.weights.dot(column.cwiseAbs2()));
      if (length == 0 || low == high) return void(held[position] = std::clamp(0.0, low, high));
      terms.push_back({position, length, l1 / length, l2 / length / length, low * length, high * length});
      x.conservativeResize(column.size(), std::ssize(terms));
      x.rightCols(1) = column / length;
    };
    x.resize(problem.x.rows(), 0);
    if (problem.intercept) add(0, VectorXd::Ones(problem.x.rows()), 0, 0, -inf, inf);
    for (int j = 0; j < problem.x.cols(); ++j) {
      const double factor = problem.factors[j];
      if (factor < inf)
        add(j + 1, problem.x.col(j), factor * problem.l1 * scales[j], factor * problem.l2 * scales[j] * scales[j],
            problem.lower[j], problem.upper[j]);
    }
    offset = predictors(problem, held);
  }

  VectorXd estimates(const VectorXd& point) const {
    VectorXd result = held;
    for (int k = 0; k < point.size(); ++k) result[terms[k].position] = point[k] / terms[k].length;
    return result;
  }

  // The barrier function's derivatives in each predictor and each coordinate.
  void slopes(const VectorXd& point, const VectorXd& z, double mu, MatrixXd& rows, MatrixXd& columns) const {
    rows.setZero(z.size(), 2);
    columns.resize(point.size(), 2);
    for (int i = 0; i < z.size(); ++i) {
      if (problem.weights[i] == 0) continue;
      const Slopes own = loss_slopes(problem, problem.y[i], z[i], mu / problem.weights[i]);
      rows.row(i) << problem.weights[i] * own.first, problem.weights[i] * own.second;
    }
    for (int k = 0; k < point.size(); ++k) {
      const Term& term = terms[k];
      const Slopes lasso = term.l1 > 0 ? soft_absolute(point[k], mu / term.l1) : Slopes{};
      const double above = 1 / (point[k] - term.lower);
      const double below = 1 / (term.upper - point[k]);
      const double ridge = term.l2 + 1e-4 * mu;
      columns.row(k) << term.l1 * lasso.first + ridge * point[k] + mu * (below - above),
          term.l1 * lasso.second + ridge + mu * (below * below + above * above);
    }
  }

  struct Term {
    int position;
    double length, l1, l2, lower, upper;
  };
  const Problem& problem;
  VectorXd held, offset;
  MatrixXd x;
  std::vector<Term> terms;
};

// One Newton step with a bisection on its slope. Returns the Newton decrement.
double barrier_step(const Reduced& reduced, double mu, VectorXd& point) {
  const VectorXd z = reduced.offset + reduced.x * point;
  MatrixXd rows;
  MatrixXd columns;
  reduced.slopes(point, z, mu, rows, columns);
  const VectorXd gradient = reduced.x.transpose() * rows.col(0) + columns.col(0);
  MatrixXd hessian = reduced.x.transpose() * rows.col(1).asDiagonal() * reduced.x;
  hessian.diagonal() = hessian.diagonal() * (1 + 1e-14) + columns.col(1);
  const VectorXd d = -hessian.ldlt().solve(gradient);
  const VectorXd dz = reduced.x * d;
  if (!(gradient.dot(d) < 0)) return 0;

  double high = 1;
  for (int k = 0; k < d.size(); ++k) {
    if (d[k] != 0)
      high = std::min(high, 0.99 * ((d[k] > 0 ? reduced.terms[k].upper : reduced.terms[k].lower) - point[k]) / d[k]);
  }
  double low = 0;
  for (double length = high; high - low > 0.1 * high && high > 1e-30; length = (low + high) / 2) {
    reduced.slopes(point + length * d, z + length * dz, mu, rows, columns);
    (rows.col(0).dot(dz) + columns.col(0).dot(d) <= -1e-3 * gradient.dot(d) ? low : high) = length;
  }
  point += low * d;
  return -gradient.dot(d);
}

}  // namespace

VectorXd predictors(const Problem& problem, const VectorXd& estimates) {
  return (problem.offset + problem.x * estimates.tail(problem.x.cols())).array() + estimates[0];
}

double objective(const Problem& problem, const VectorXd& estimates) {
  const VectorXd scales = problem.penalty_scales();
  long double sum = 0;
  for (int i = 0; i < problem.x.rows(); ++i) {
    long double z = static_cast<long double>(problem.offset[i]) + estimates[0];
    for (int j = 0; j < problem.x.cols(); ++j) z += static_cast<long double>(problem.x(i, j)) * estimates[j + 1];
    if (problem.weights[i] > 0) sum += problem.weights[i] * loss_value(problem, problem.y[i], z);
  }
  for (int j = 0; j < scales.size(); ++j) {
    const double b = estimates[j + 1];
    if (b < problem.lower[j] || b > problem.upper[j] || (b != 0 && problem.factors[j] == inf)) return inf;
    if (b != 0)
      sum += problem.factors[j] * (problem.l1 * std::abs(b * scales[j]) + problem.l2 * std::pow(b * scales[j], 2) / 2);
  }
  return static_cast<double>(sum);
}

VectorXd reference_solution(const Problem& problem) {
  const Reduced reduced(problem);
  VectorXd point(reduced.terms.size());
  for (int k = 0; k < point.size(); ++k) {
    const double margin = std::min(0.01, (reduced.terms[k].upper - reduced.terms[k].lower) / 3);
    point[k] = std::clamp(0.0, reduced.terms[k].lower + margin, reduced.terms[k].upper - margin);
  }
  const bool needs_no_barrier = problem.loss == "square" && problem.l1 == 0 && problem.lower.maxCoeff() == -inf &&
                                problem.upper.minCoeff() == inf;
  for (double mu = needs_no_barrier ? 1e-13 : 1; mu > 1e-14 && point.size() > 0; mu /= 10) {
    for (int step = 0; step < 60 && barrier_step(reduced, mu, point) > 0.05 * mu;) ++step;
  }
  VectorXd estimates = reduced.estimates(point);
  estimates.tail(problem.x.cols()) = estimates.tail(problem.x.cols()).cwiseMax(problem.lower).cwiseMin(problem.upper);
  return estimates;
}

double optimality_residual(const Problem& problem, const VectorXd& estimates, double reach) {
  // Choosing the subgradients is itself a least-squares problem with bounds, in one variable for each row and column.
  const Reduced reduced(problem);
  const auto n = problem.x.rows();
  const auto k = reduced.x.cols();
  Problem choice{.x = MatrixXd(k, n + k),
                 .y = VectorXd::Zero(k),
                 .weights = VectorXd::Ones(k),
                 .offset = VectorXd::Zero(k),
                 .loss = "square",
                 .factors = VectorXd::Ones(n + k),
                 .lower = VectorXd(n + k),
                 .upper = VectorXd(n + k),
                 .intercept = false};
  choice.x << reduced.x.transpose(), MatrixXd::Identity(k, k);
  const VectorXd z = predictors(problem, estimates);
  const bool kinked = problem.loss == "absolute" || problem.loss == "quantile" || problem.loss == "hinge";
  for (int i = 0; i < n; ++i) {
    choice.lower[i] = problem.weights[i] * loss_slopes(problem, problem.y[i], z[i] - (kinked ? reach : 0), 0).first;
    choice.upper[i] = problem.weights[i] * loss_slopes(problem, problem.y[i], z[i] + (kinked ? reach : 0), 0).first;
  }
  for (int j = 0; j < k; ++j) {
    const auto& term = reduced.terms[j];
    const double b = estimates[term.position] * term.length;
    choice.lower[n + j] = b <= term.lower ? -inf : term.l2 * b + (b > 0 ? term.l1 : -term.l1);
    choice.upper[n + j] = b >= term.upper ? inf : term.l2 * b + (b < 0 ? -term.l1 : term.l1);
  }
  const VectorXd chosen = reference_solution(choice);
  const double scores = choice.lower.head(n).cwiseAbs().cwiseMax(choice.upper.head(n).cwiseAbs()).norm();
  return predictors(choice, chosen).norm() / std::max(scores, 1.0);
}

}  // namespace support
