// What default settings give, on designs like users' and at sizes that are not polished for being tiny.
#include <gtest/gtest.h>

#include <Eigen/Cholesky>
#include <Eigen/QR>

#include "fit/random_cases.hpp"
#include "fit/reference.hpp"

namespace support {
namespace {

struct Drawn : Case {
  explicit Drawn(uint64_t seed, bool may_be_wide) : Case{{}, {}, 1e-6, false}, random(seed) {
    columns = realistic_columns[seed / 8 % 8];
    const bool wide = may_be_wide && random.chance(0.2);
    const int n = wide ? 120 : static_cast<int>(random.log_uniform(500, 2500));
    const int p = wide ? 180 : 20'000 / n + 5 + random.below(25);
    problem = make_problem(all_losses[seed % 8], wide && columns == Columns::levels ? Columns::counts : columns, n, p,
                           random);
    problem.tau = random.uniform(0.1, 0.9);
    if (random.chance(0.3)) problem.weights = VectorXd::NullaryExpr(n, [&] { return random.log_uniform(0.1, 10); });
    layout = all_layouts[random.below(7)];
  }

  Random random;
  Columns columns;
};

// The largest error among the standardised coefficients, over the largest of them.
double coefficient_error(Problem problem, Fit& fit, const VectorXd& reference) {
  problem.standardize = true;
  const VectorXd expected = reference.tail(problem.x.cols()).cwiseProduct(problem.penalty_scales());
  const VectorXd found = vector(fit.vector("coefficients")).cwiseProduct(problem.penalty_scales());
  return (found - expected).lpNorm<Eigen::Infinity>() / expected.lpNorm<Eigen::Infinity>();
}

// In an orthonormal basis, where collinear columns cost the reference solver no digits. The intercept is left out.
VectorXd unpenalised_reference(Problem problem) {
  const auto p = problem.x.cols();
  const Eigen::HouseholderQR<MatrixXd> qr(problem.x.rowwise() - problem.x.colwise().mean());
  problem.x = qr.householderQ() * MatrixXd::Identity(problem.x.rows(), p);
  return qr.matrixQR().topRows(p).triangularView<Eigen::Upper>().solve(reference_solution(problem).tail(p));
}

TEST(Accuracy, UnpenalisedCoefficientsHaveSixDigits) {
  int visited = 0;
  int compared = 0;
  for_each_seed(64, [&](uint64_t seed) {
    const Drawn drawn(seed, false);
    const Problem& problem = drawn.problem;
    Fit fit = make_fit(problem, drawn.layout).run();
    expect_optimum(drawn, seed, fit);
    ++visited;
    // Rare levels separate, and leave the optimum of a loss with linear parts a whole face.
    const bool unique = problem.loss == "square" || (drawn.columns != Columns::levels && problem.loss != "hinge");
    if (!unique || fit.outcome() != GLMAMP_CONVERGED) return;
    ++compared;
    EXPECT_LT(coefficient_error(problem, fit, unpenalised_reference(problem)), 1e-6) << "case " << seed;
  });
  EXPECT_GT(2 * compared, visited);
}

TEST(Accuracy, PenalisedFitsReachTheOptimum) {
  for_each_seed(64, [](uint64_t seed) {
    Drawn drawn(seed, true);
    Problem& problem = drawn.problem;
    problem.standardize = true;
    const double alpha = drawn.random.below(3) / 2.0;
    const double strength = problem.weights.sum() * drawn.random.log_uniform(1e-5, 0.05);
    problem.l1 = alpha * strength;
    problem.l2 = (1 - alpha) * strength;
    Fit fit = make_fit(problem, drawn.layout).run();
    expect_optimum(drawn, seed, fit);
    // A ridge turns the tolerance on the objective into one on the coefficients.
    const VectorXd reference = reference_solution(problem);
    const VectorXd errors = (vector(fit.estimates()) - reference).tail(problem.x.cols());
    EXPECT_LE(problem.l2 / 2 * errors.cwiseProduct(problem.penalty_scales()).squaredNorm(),
              1e-6 * std::abs(objective(problem, reference)))
        << "case " << seed;
  });
}

TEST(Accuracy, MessagePassingGivesSixDigitsToo) {
  Random random(1);
  const Problem problem = make_problem("square", Columns::independent, 5000, 1000, random);
  MatrixXd with_constant(5000, 1001);
  with_constant << VectorXd::Ones(5000), problem.x;
  const VectorXd expected =
      (with_constant.transpose() * with_constant).llt().solve(with_constant.transpose() * problem.y);
  Fit fit = make_fit(problem).run();
  EXPECT_EQ(fit.text("methods"), "amp");
  EXPECT_LT(coefficient_error(problem, fit, expected), 1e-6);
  // An explicit tolerance speaks of the objective alone.
  EXPECT_LT(make_fit(problem).set("tol", 1e-6).run().number("iterations"), fit.number("iterations"));
}

TEST(Accuracy, HubersScaleIsThatOfItsResiduals) {
  for (const Columns columns : realistic_columns) {
    Random random(4);
    Problem problem = make_problem("huber", columns, 801, 30, random);
    Fit fit = make_fit(problem).unset("scale").run();
    VectorXd sizes = (problem.y - predictors(problem, vector(fit.estimates()))).cwiseAbs();
    std::ranges::nth_element(sizes, sizes.begin() + 400);
    EXPECT_NEAR(fit.number("scale"), sizes[400] / 0.6745, 1e-7);
  }
}

}  // namespace
}  // namespace support
