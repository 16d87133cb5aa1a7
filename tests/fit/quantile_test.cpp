// Unpenalised quantile fits, which are linear programs, on the data that make those degenerate or hard to reduce.
#include <gtest/gtest.h>

#include <Eigen/LU>

#include "fit/reference.hpp"

namespace support {
namespace {

enum class Twist { none, cauchy, leverage, rare_levels, ties, quiet, mostly_exact, repeated_rows, weights, count };

Problem twisted(Twist twist, int n, int p, Random& random) {
  Problem problem = make_problem("quantile", static_cast<Columns>(random.below(3)), n, p, random);
  MatrixXd& x = problem.x;
  VectorXd noise = random.normals(n, 1);
  if (twist == Twist::cauchy) noise.array() /= random.normals(n, 1).array();
  if (twist == Twist::quiet) noise *= 1e-5;
  if (twist == Twist::mostly_exact) noise = (noise.array() > 1).select(100 * noise, 0);
  if (twist == Twist::weights) problem.weights = 3 * (random.normals(n, 1).array() + 1).max(0);
  for (int i = 0; i < n; ++i) {
    if (twist == Twist::leverage) x.row(i) *= std::ldexp(1, random.below(8));
    if (twist == Twist::rare_levels || twist == Twist::ties) x.row(i).head(p / 2).setZero();
    // Each level has two rows, so at the median any value between them is optimal.
    if (twist == Twist::rare_levels && i / 2 < p / 2) x(i, i / 2) = 1;
    if (twist == Twist::ties && i % p < p / 2) x(i, i % p) = 1;
    if (twist == Twist::repeated_rows) x.row(i) = x.row(i / 3 * 3), noise[i] = noise[i / 3 * 3];
  }
  if (twist == Twist::ties) x = x.array().round();
  problem.y = x * random.normals(p, 1) / std::sqrt(p) + noise;
  if (twist == Twist::ties) problem.y = problem.y.array().round();
  return problem;
}

TEST(Quantile, AwkwardProgramsReachTheReferenceOptimum) {
  for (int seed = 0; seed < 4 * static_cast<int>(Twist::count); ++seed) {
    Random random(seed);
    const int p = seed % 2 == 0 ? 12 : 60;
    Problem problem = twisted(static_cast<Twist>(seed / 4), p * (4 + random.below(seed % 2 == 0 ? 200 : 8)), p, random);
    problem.tau = seed % 4 < 2 ? 0.5 : random.uniform(0.01, 0.99);
    Fit fit = make_fit(problem, all_layouts[random.below(6)]).run();
    SCOPED_TRACE(testing::Message() << "seed " << seed << " by " << fit.text("methods"));
    ASSERT_EQ(fit.outcome(), GLMAMP_CONVERGED);
    EXPECT_LE(objective(problem, vector(fit.estimates())),
              (1 + 1e-6) * objective(problem, reference_solution(problem)));
  }
}

TEST(Quantile, EveryRouteLeavesWhatInferenceNeeds) {
  Random random(1);
  Problem problem = twisted(Twist::none, 300, 6, random);
  Problem constant = problem;
  constant.y.setConstant(2);
  Fit perfect = make_fit(constant).run();
  EXPECT_EQ(perfect.number("kkt"), 0);
  EXPECT_EQ(perfect.number("loo"), 0);

  // Both designs span the same predictors, so their fits have the same loss, which leaving rows out can only raise.
  Problem collinear = problem;
  collinear.x.col(5) = problem.x.col(4) + 1e-7 * problem.x.col(5);
  Fit whitened = make_fit(collinear).run();
  Fit plain = make_fit(problem).run();
  EXPECT_EQ(whitened.text("methods"), "whitened");
  EXPECT_NEAR(whitened.number("objective") / plain.number("objective"), 1, 1e-6);
  EXPECT_GT(whitened.number("loo"), whitened.number("objective") / 300);
}

// A vertex passes through as many rows as it has coefficients. It is optimal if scores within the loss's slopes on
// those rows balance the others' pull.
TEST(Quantile, AFitIsAnExactVertex) {
  for (const auto& [n, p] : {std::pair{1500, 300}, {400, 330}, {30000, 20}}) {
    Random random(n);
    Problem problem = twisted(Twist::cauchy, n, p, random);
    problem.intercept = false;
    Fit fit = make_fit(problem).run();
    EXPECT_EQ(fit.text("methods"), "interior point");
    const VectorXd residuals = problem.y - problem.x * vector(fit.vector("coefficients"));
    std::vector<int> basis;
    for (int i = 0; i < n; ++i) {
      if (std::abs(residuals[i]) < 1e-8) basis.push_back(i);
    }
    ASSERT_EQ(std::ssize(basis), p);
    VectorXd scores = problem.tau - (residuals.array() < 0).cast<double>();
    scores(basis).setZero();
    const VectorXd balancing =
        -MatrixXd(problem.x(basis, Eigen::all)).transpose().lu().solve(problem.x.transpose() * scores);
    EXPECT_GT(balancing.minCoeff(), problem.tau - 1);
    EXPECT_LT(balancing.maxCoeff(), problem.tau);
  }
}

}  // namespace
}  // namespace support
