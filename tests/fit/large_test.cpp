// Problems large enough for the coarse copy, judged by a duality gap that is worked out here.
#include <gtest/gtest.h>

#include "fit/reference.hpp"

namespace support {
namespace {

// For the square loss without an intercept or weights, relative to the objective.
double lasso_gap(const MatrixXd& x, const VectorXd& y, double l1, const VectorXd& coefficients) {
  const VectorXd residuals = y - x * coefficients;
  const double primal = residuals.squaredNorm() / 2 + l1 * coefficients.lpNorm<1>();
  const VectorXd dual = std::min(1.0, l1 / (x.transpose() * residuals).cwiseAbs().maxCoeff()) * residuals;
  return 1 - (dual.dot(y) - dual.squaredNorm() / 2) / primal;
}

TEST(Large, LassoFitsAreAsAccurateAsAsked) {
  for (const Columns columns : {Columns::independent, Columns::correlated, Columns::genotypes}) {
    Random random(1);
    Problem problem = make_problem("square", columns, 700, 3000, random);
    problem.intercept = false;
    const VectorXd y = problem.y;
    for (const auto& [layout, size] :
         {std::pair{Layout::column_major, 1e60}, {Layout::row_major, 1.0}, {Layout::float_column_major, 1e-60}}) {
      problem.y = size * y;
      problem.l1 = 0.03 * (problem.x.transpose() * problem.y).cwiseAbs().maxCoeff();
      Fit fit = make_fit(problem, layout).run();
      ASSERT_EQ(fit.outcome(), GLMAMP_CONVERGED);
      EXPECT_LT(lasso_gap(problem.x, problem.y, problem.l1, vector(fit.vector("coefficients"))), 1e-6);
      EXPECT_NEAR(fit.number("objective") / objective(problem, vector(fit.estimates())), 1, 1e-13);
    }
  }
}

// A path soon rules out most columns on the coarse copy.
TEST(Large, NoPointOfAPathMissesAColumn) {
  Random random(2);
  Problem problem = make_problem("square", Columns::genotypes, 500, 5000, random);
  problem.intercept = false;
  const double top = (problem.x.transpose() * problem.y).cwiseAbs().maxCoeff();
  const VectorXd l1 = top * VectorXd::LinSpaced(40, 0, -4).array().exp();
  Fit fit = make_fit(problem).unset("l1").set("path_l1", numbers(l1)).set("validation", "none");
  const VectorXd all = vector(fit.check(glmamp_fit_run_path(fit.get())).vector("path_coefficients"));
  for (int k = 0; k < l1.size(); ++k)
    EXPECT_LT(lasso_gap(problem.x, problem.y, l1[k], all.segment(5000L * k, 5000)), 1e-6) << k;
}

// With a ridge, the gradient g bounds the error by |g|^2 / (2 l2).
TEST(Large, RidgeFitsAreAsAccurateAsAsked) {
  for (const Columns columns : {Columns::independent, Columns::factors, Columns::genotypes}) {
    Random random(3);
    Problem problem = make_problem("logistic", columns, 3000, 900, random);
    problem.intercept = false;
    problem.l2 = 100;
    const VectorXd signs = (problem.y.array() == problem.y.maxCoeff()).select(VectorXd::Ones(3000), -1);
    for (const auto& [layout, tol] : {std::pair{Layout::column_major, 1e-6}, {Layout::row_major, 1e-12}}) {
      Fit fit = make_fit(problem, layout).set("tol", tol).run();
      const VectorXd b = vector(fit.vector("coefficients"));
      const VectorXd scores = -signs.array() / (1 + (signs.array() * (problem.x * b).array()).exp());
      const double best = objective(problem, vector(fit.estimates()));
      EXPECT_NEAR(fit.number("objective"), best, 1e-13 * best);
      EXPECT_LT((problem.x.transpose() * scores + problem.l2 * b).squaredNorm() / (2 * problem.l2), 1.01 * tol * best);
    }
  }
}

// One huge entry makes a predictor run far on the way to a finite optimum.
TEST(Large, AnOutlierIsNotTakenForSeparation) {
  for (uint64_t seed = 0; seed < 6; ++seed) {
    Random random(seed);
    Problem problem = make_problem("logistic", Columns::independent, 2000, 150, random);
    for (int j = 0; j < 10; ++j)
      problem.x(j, j) = (problem.y[j] == problem.y.maxCoeff() ? 1 : -1) * std::pow(10, 3 + j % 3);
    EXPECT_EQ(make_fit(problem).run().outcome(), GLMAMP_CONVERGED) << seed;
  }
}

// The rare column's rows all have one label and little weight, so its curvature soon sinks below any shift.
TEST(Large, SeparationByOneRareColumnIsFoundBesideBounds) {
  for (uint64_t seed = 0; seed < 6; ++seed) {
    Random random(seed);
    Problem problem = make_problem("logistic", Columns::genotypes, 2000, 200, random);
    problem.weights = (2 * random.normals(2000, 1)).array().exp();
    problem.lower.setZero();
    problem.x.col(7).setZero();
    for (int i = 0; i < 3; ++i) problem.x(i, 7) = 1, problem.y[i] = problem.y.maxCoeff(), problem.weights[i] = 0.01;
    EXPECT_EQ(make_fit(problem).set("tol", 1e-10).run().outcome(), GLMAMP_NO_FINITE_SOLUTION) << seed;
  }
}

}  // namespace
}  // namespace support
