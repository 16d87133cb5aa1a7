#include "fit/problems.hpp"

namespace support {
namespace {

// Hat functions of a skewed variable, twelve for each.
MatrixXd splines(int n, int p, Random& random) {
  MatrixXd x(n, p);
  VectorXd place;
  for (int j = 0; j < p; ++j) {
    if (j % 12 == 0) place = VectorXd::NullaryExpr(n, [&] { return 12 * std::pow(random.uniform(), 1.5); });
    x.col(j) = (1 - (place.array() - j % 12 - 1).abs()).max(0);
  }
  return x;
}

// Every level but the first has a column, and occurs.
MatrixXd levels(int n, int p, Random& random) {
  MatrixXd x = MatrixXd::Zero(n, p + 1);
  for (int i = 0; i < n; ++i) x(i, i <= p ? i : static_cast<int>(random.log_uniform(1, p + 2)) - 1) = 1;
  return x.rightCols(p);
}

// Mixtures of 25 smooth bumps, with a little noise.
MatrixXd spectra(int n, int p, Random& random) {
  MatrixXd bumps(25, p);
  for (auto bump : bumps.rowwise()) {
    const double width = random.uniform(0.02, 0.2);
    const Eigen::ArrayXd distances = (Eigen::ArrayXd::LinSpaced(p, 0, 1) - random.uniform()) / width;
    bump = (-distances.square() / 2).exp() / (2.5 * width);
  }
  const MatrixXd amounts = (random.normals(n, 25) / 2).array().exp();
  return amounts.lazyProduct(bumps) + 1e-3 * random.normals(n, p);
}

MatrixXd make_columns(Columns kind, int n, int p, Random& random) {
  MatrixXd x = random.normals(n, p);
  if (kind == Columns::correlated) {
    for (int j = 1; j < p; ++j) x.col(j) = 0.95 * x.col(j - 1) + std::sqrt(1 - 0.95 * 0.95) * x.col(j);
  }
  if (kind == Columns::factors) x = 0.03 * x + random.normals(n, 3).lazyProduct(random.normals(3, p)) / std::sqrt(3);
  if (kind == Columns::sparse) x = x.unaryExpr([&](double entry) { return random.chance(0.15) ? 2.5 * entry : 0; });
  if (kind == Columns::genotypes)
    x = x.unaryExpr([](double entry) { return entry < 0.3 ? 0.0 : entry < 1.2 ? 1.0 : 2.0; });
  if (kind == Columns::skewed) x = (1.5 * x).array().exp();
  if (kind == Columns::splines) x = splines(n, p, random);
  if (kind == Columns::levels) x = levels(n, p, random);
  if (kind == Columns::counts) x = x.unaryExpr([&](double entry) { return random.count(std::exp(1.5 * entry - 1)); });
  if (kind == Columns::spectra) x = spectra(n, p, random);
  // Whole multiples of 2^-12, so that sums of columns are exact too.
  x = (x * 4096).array().round() / 4096;
  if (kind == Columns::rank_deficient) {
    for (int j = 2; j < p; j += 3)
      x.col(j) = j % 2 == 0 ? VectorXd(x.col(j - 1)) : VectorXd(x.col(j - 1) - x.col(j - 2));
  }
  return x;
}

template <class Int>
void set_sparse(Design& design, const MatrixXd& x, glmamp_layout layout, Int base, const auto& setter) {
  const MatrixXd lines = layout == GLMAMP_ROW_MAJOR ? x.transpose() : x;
  auto& starts = design.keep(std::vector<Int>{base});
  auto& indices = design.keep(std::vector<Int>());
  auto& entries = design.keep(Numbers());
  for (Int l = 0; l < lines.cols(); ++l) {
    for (Int k = 0; k < lines.rows(); ++k) {
      if (lines(k, l) == 0) continue;
      indices.push_back(k + base);
      entries.push_back(lines(k, l));
    }
    starts.push_back(static_cast<Int>(entries.size()) + base);
  }
  design.check(setter(design.get(), x.rows(), x.cols(), layout, starts.data(), indices.data(), entries.data(),
                      std::ssize(entries), base));
}

template <class Real>
void set_dense(Design& design, const MatrixXd& x, glmamp_layout layout, const auto& setter) {
  // The padding is NaN, so that reading it cannot go unnoticed.
  const MatrixXd lines = layout == GLMAMP_ROW_MAJOR ? x.transpose() : x;
  using Padded = Eigen::Matrix<Real, Eigen::Dynamic, Eigen::Dynamic>;
  Padded& padded = design.keep<Padded>(Padded::Constant(lines.rows() + 3, lines.cols(), NAN));
  padded.topRows(lines.rows()) = lines.cast<Real>();
  design.check(setter(design.get(), x.rows(), x.cols(), layout, padded.data(), padded.rows()));
}

template <bool transposed>
int product(void* context, int64_t input_length, const double* input, int64_t output_length, double* output) {
  const MatrixXd& x = *static_cast<const MatrixXd*>(context);
  const auto operand = VectorXd::Map(input, input_length);
  VectorXd::Map(output, output_length) = transposed ? VectorXd(x.transpose() * operand) : VectorXd(x * operand);
  return 0;
}

}  // namespace

VectorXd Problem::penalty_scales() const {
  if (!standardize) return VectorXd::Ones(x.cols());
  const VectorXd share = weights / weights.sum();
  const MatrixXd centred = x.rowwise() - share.transpose() * x;
  return (centred.cwiseAbs2().transpose() * share).cwiseSqrt();
}

double Problem::l1_unit() const {
  const VectorXd centred = y.array() - weights.dot(y) / weights.sum();
  const VectorXd scales = penalty_scales();
  const VectorXd fields = (x.transpose() * weights.cwiseProduct(centred)).cwiseAbs();
  return std::max((scales.array() > 1e-12).select(fields.cwiseQuotient(scales), 0).maxCoeff(), 1e-3);
}

Problem make_problem(const std::string& loss, Columns columns, int n, int p, Random& random) {
  Problem problem;
  problem.loss = loss;
  problem.x = make_columns(columns, n, p, random);
  problem.weights = VectorXd::Ones(n);
  problem.offset = VectorXd::Zero(n);
  problem.factors = VectorXd::Ones(p);
  problem.lower = VectorXd::Constant(p, -inf);
  problem.upper = VectorXd::Constant(p, inf);

  VectorXd z = problem.x * VectorXd::NullaryExpr(p, [&] { return random.chance(0.3) ? random.normal() : 0; }).eval();
  if (columns >= Columns::skewed) z.array() -= z.mean();
  if (z.norm() > 0) z *= std::sqrt(n) / z.norm();
  problem.y = z.unaryExpr([&](double signal) {
    if (problem.classifies()) return random.chance(1 / (1 + std::exp(-0.3 - signal))) ? 1.0 : -1.0;
    if (loss == "poisson") return random.count(std::exp(1 + std::clamp(signal, -3.0, 3.0) / 2));
    return 1 + 2 * signal + random.normal() * (random.chance(0.1) ? 8 : 1);
  });
  if (problem.classifies()) problem.y[0] = -problem.y[n - 1];
  return problem;
}

Fit& set_loss(Fit& fit, const std::string& loss, double bend, double tau) {
  fit.set("loss", loss.c_str()).unset("threshold").unset("scale").unset("tau");
  if (loss == "huber" || loss == "logcosh") fit.set("threshold", bend).set("scale", 1);
  return loss == "quantile" ? fit.set("tau", tau) : fit;
}

Design make_design(const MatrixXd& x, Layout layout) {
  Design design;
  if (layout == Layout::column_major) set_dense<double>(design, x, GLMAMP_COLUMN_MAJOR, glmamp_design_set_dense);
  if (layout == Layout::row_major) set_dense<double>(design, x, GLMAMP_ROW_MAJOR, glmamp_design_set_dense);
  if (layout == Layout::float_column_major)
    set_dense<float>(design, x, GLMAMP_COLUMN_MAJOR, glmamp_design_set_dense_float);
  if (layout == Layout::float_row_major) set_dense<float>(design, x, GLMAMP_ROW_MAJOR, glmamp_design_set_dense_float);
  if (layout == Layout::csc) set_sparse<int32_t>(design, x, GLMAMP_COLUMN_MAJOR, 0, glmamp_design_set_sparse_int32);
  if (layout == Layout::csr) set_sparse<int64_t>(design, x, GLMAMP_ROW_MAJOR, 1, glmamp_design_set_sparse);
  if (layout == Layout::products) {
    design.check(
        glmamp_design_set_operator(design.get(), x.rows(), x.cols(), product<false>, product<true>, &design.keep(x)));
  }
  return design;
}

Fit make_fit(const Problem& problem, Layout layout, Fit fit) {
  fit.give(make_design(problem.x, layout)).respond(numbers(problem.y));
  set_loss(fit, problem.loss, problem.bend, problem.tau);
  fit.set("weights", numbers(problem.weights)).set("offset", numbers(problem.offset));
  fit.set("l1", problem.l1).set("l2", problem.l2).set("penalty_factor", numbers(problem.factors));
  fit.set("lower", numbers(problem.lower)).set("upper", numbers(problem.upper));
  return fit.set("intercept", problem.intercept).set("standardize", problem.standardize);
}

}  // namespace support
