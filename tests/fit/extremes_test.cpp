// Responses, weights, columns and penalties that span many orders of magnitude.
#include <gtest/gtest.h>

#include <Eigen/Cholesky>

#include "fit/random_cases.hpp"
#include "fit/reference.hpp"

namespace support {
namespace {

void expect_close(const Numbers& found, const VectorXd& expected, double tolerance) {
  ASSERT_EQ(std::ssize(found), expected.size());
  EXPECT_LE((vector(found) - expected).lpNorm<Eigen::Infinity>(), tolerance * expected.lpNorm<Eigen::Infinity>());
}

TEST(Extremes, OneHugeResponseLeavesTheMedianLine) {
  const MatrixXd x = VectorXd::LinSpaced(9, 1, 9);
  for (const Layout layout : all_layouts) {
    for (const double huge : {1e12, 1e15, 1e90}) {
      Fit fit = Fit(make_design(x, layout), {3, 6, 6, huge, 11, 14, 14, 17, 19}).set("loss", "absolute").run();
      expect_close(fit.estimates(), VectorXd{{1, 2}}, 1e-9);
      EXPECT_NEAR(fit.number("objective") / (huge - 5), 1, 1e-14);
    }
  }
}

// On the linear part of a loss, how far out a response lies makes no difference to the optimum.
TEST(Extremes, HowFarOutliersLieChangesNoRobustFit) {
  for (const char* loss : {"huber", "logcosh", "absolute", "quantile"}) {
    for (const double l2 : {0.0, 20.0}) {
      Random random(5);
      Problem problem = make_problem(loss, Columns::correlated, 600, 40, random);
      problem.l2 = l2;
      const VectorXd signs = random.normals(30, 1).array().sign();
      problem.y.head(30) = 100 * signs;
      const VectorXd expected = reference_solution(problem);
      problem.y.head(30) = 1e15 * signs;
      SCOPED_TRACE(loss);
      expect_close(make_fit(problem).set("tol", 1e-12).run().estimates(), expected, 1e-5);
      if (l2 == 0) expect_close(make_fit(problem).run().estimates(), expected, 1e-6);
    }
  }
}

TEST(Extremes, HugeResponsesThatTheModelExplainsAreFitted) {
  const MatrixXd group = VectorXd{{0, 0, 0, 0, 0, 1, 1, 1}};
  Fit fit = Fit(make_design(group), {1, 2, 3, 4, 5, 1e12, 2e12, 3e12}).set("loss", "absolute").run();
  expect_close(fit.estimates(), VectorXd{{3, 2e12 - 3}}, 1e-12);
}

TEST(Extremes, HugeCountsDoNotHideSmallOnes) {
  MatrixXd groups = MatrixXd::Zero(9, 2);
  groups.col(0).segment(3, 3).setOnes();
  groups.col(1).tail(3).setOnes();
  for (const Layout layout : all_layouts) {
    for (const double l2 : {0.0, 1e-9}) {
      Fit fit = Fit(make_design(groups, layout), {1, 2, 3, 4, 6, 8, 5e8, 1e9, 1.5e9}).set("loss", "poisson");
      const Numbers means = fit.set("l2", l2).run().vector("fitted");
      expect_close({means[0] / 2, means[3] / 6, means[6] / 1e9}, VectorXd::Ones(3), 1e-6);
    }
  }
}

// The row's loss is zero at the optimum, which is therefore that of the other rows.
TEST(Extremes, OneHugeEntryGivesTheRightFitOrNone) {
  for (const auto& [loss, l2] : {std::pair{"logistic", 0.0}, {"logistic", 1.0}, {"hinge", 1.0}}) {
    Random random(11);
    Problem problem = make_problem(loss, Columns::independent, 60, 1, random);
    problem.y = (problem.x + random.normals(60, 1)).array().sign();
    problem.l2 = l2;
    problem.weights[0] = 0;
    const VectorXd expected = reference_solution(problem);
    problem.weights[0] = 1;
    for (const double huge : {1e3, 1e6, 1e9, 1e12, 1e20}) {
      SCOPED_TRACE(testing::Message() << loss << " " << l2 << " " << huge);
      problem.x(0, 0) = std::copysign(huge, expected[1] * problem.y[0]);
      Fit fit = make_fit(problem).run();
      if (huge > 1e6 && fit.outcome() == GLMAMP_STALLED) continue;
      EXPECT_EQ(fit.outcome(), GLMAMP_CONVERGED);
      expect_close(fit.estimates(), expected, l2 == 0 ? 1e-6 : 1e-3);
    }
  }
}

TEST(Extremes, AQuantileFitTakesWeightsOfAnySize) {
  for_each_seed(30, [](uint64_t seed) {
    Random random(seed);
    Case drawn{make_problem("quantile", Columns::levels, 400, 48, random), Layout::column_major, 1e-6, false};
    drawn.problem.x.rightCols(9) = random.normals(400, 9);
    drawn.problem.tau = 0.1;
    drawn.problem.weights = VectorXd::NullaryExpr(400, [&] { return random.log_uniform(1e-6, 1e6); });
    expect_optimum(drawn, seed, make_fit(drawn.problem).run());
  });
}

TEST(Extremes, AWideRidgeTakesColumnsOfAnySize) {
  Random random(6);
  Problem problem = make_problem("square", Columns::independent, 100, 500, random);
  for (auto column : problem.x.colwise()) column *= random.log_uniform(1, 1e6);
  problem.l2 = 0.01;
  const MatrixXd centred = problem.x.rowwise() - problem.x.colwise().mean();
  // The constant stands in for the direction that centring has emptied.
  const MatrixXd kernel = (centred * centred.transpose() + 0.01 * MatrixXd::Identity(100, 100)).array() + 1e12;
  const VectorXd expected = centred.transpose() * kernel.llt().solve((problem.y.array() - problem.y.mean()).matrix());
  Fit fit = make_fit(problem).run();
  EXPECT_EQ(fit.outcome(), GLMAMP_CONVERGED);
  expect_close(fit.vector("coefficients"), expected, 1e-4);
}

TEST(Extremes, AWeakLassoOnWideSpectraConvergesFromAColdStart) {
  for (const char* loss : {"square", "huber", "logistic", "poisson"}) {
    Random random(7);
    Problem problem = make_problem(loss, Columns::spectra, 80, 1200, random);
    problem.standardize = true;
    problem.l1 = 80 * 1e-5;
    Fit fit = make_fit(problem).set("max_iterations", 100).run();
    ASSERT_EQ(fit.outcome(), GLMAMP_CONVERGED) << loss;
    EXPECT_LE((vector(fit.vector("coefficients")).array() != 0).count(), 80) << loss;
    Fit path = make_fit(problem).unset("l1").set("validation", "none");
    path.set("path_l1", numbers(problem.l1 * VectorXd::LinSpaced(60, 11, 0).array().exp()));
    const double best = path.check(glmamp_fit_run_path(path.get())).vector("path_objective").back();
    EXPECT_NEAR(objective(problem, vector(fit.estimates())), best, 2e-6 * std::abs(best)) << loss;
  }
}

TEST(Extremes, AWeakQuantileLassoOnSpectraConverges) {
  Random random(8);
  Case drawn{make_problem("quantile", Columns::spectra, 200, 120, random), Layout::column_major, 1e-6, false};
  drawn.problem.l1 = 200 * 1e-5;
  expect_optimum(drawn, 8, make_fit(drawn.problem).run());
}

TEST(Extremes, KinkedLassosHaveExactZeros) {
  for_each_seed(60, [](uint64_t seed) {
    Random random(seed);
    Problem problem =
        make_problem(seed % 2 == 0 ? "quantile" : "hinge", realistic_columns[seed / 2 % 8], 300, 90, random);
    problem.y = problem.y.array().round();
    problem.standardize = true;
    problem.l1 = 300 * random.log_uniform(0.01, 0.2);
    const Eigen::ArrayXd sizes = vector(make_fit(problem).run().vector("coefficients")).cwiseAbs();
    EXPECT_EQ((sizes > 0 && sizes < 1e-7).count(), 0) << "case " << seed;
  });
}

TEST(Extremes, TiedResponsesDoNotCollapseAPenalisedHuberScale) {
  Random random(9);
  Problem problem = make_problem("huber", Columns::independent, 101, 300, random);
  problem.y.head(70).setZero();
  Fit fit = make_fit(problem).unset("scale").unset("l1").unset("l2");
  EXPECT_EQ(fit.check(glmamp_fit_run_path(fit.get())).outcome(), GLMAMP_CONVERGED);
  VectorXd untied = (problem.y - predictors(problem, vector(fit.estimates()))).tail(31).cwiseAbs();
  std::ranges::sort(untied);
  EXPECT_NEAR(fit.number("scale") * 0.6745 / untied[15], 1, 1e-3);
}

TEST(Extremes, SparseColumnsWithHugeMeansAreRightOrRefused) {
  Random random(10);
  Problem problem = make_problem("square", Columns::genotypes, 500, 6, random);
  const VectorXd expected = reference_solution(problem).tail(6);
  const MatrixXd plain = problem.x;
  for (const Layout layout : {Layout::csc, Layout::csr, Layout::products}) {
    problem.x = plain.array() + 1e7;
    expect_close(make_fit(problem, layout).set("memory_limit", 0).run().vector("coefficients"), expected, 1e-6);
    problem.x = plain.array() + 1e13;
    expect_close(make_fit(problem, layout).run().vector("coefficients"), expected, 1e-6);
    EXPECT_THROW(make_fit(problem, layout).set("memory_limit", 0).run(), Failure);
  }
}

}  // namespace
}  // namespace support
