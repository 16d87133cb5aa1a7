// Every loss with every penalty, on every kind of design, against independently computed optimality conditions.
#include <gtest/gtest.h>

#include <Eigen/QR>

#include "fit/reference.hpp"

namespace support {
namespace {

struct Shape {
  const char* name;
  Columns columns;
  int n, p;
};

constexpr Shape shapes[] = {{"independent", Columns::independent, 90, 12},
                            {"correlated", Columns::correlated, 90, 12},
                            {"wide", Columns::correlated, 25, 70},
                            {"tall", Columns::factors, 200, 4},
                            {"rank deficient", Columns::rank_deficient, 90, 12}};

void set_penalty(Problem& problem, std::string_view penalty) {
  if (penalty != "none" && penalty != "ridge") problem.l1 = 0.05 * problem.l1_unit();
  if (penalty != "none" && penalty != "lasso") problem.l2 = 2;
  if (penalty != "factors and bounds") return;
  problem.factors.head(4) << 0, inf, 3, 0.5;
  problem.lower.tail(2) << 0.05, -0.02;
  problem.upper.tail(2) << 0.4, 0.02;
}

class EveryLoss : public testing::TestWithParam<const char*> {};

TEST_P(EveryLoss, MeetsTheOptimalityConditionsWithEveryPenalty) {
  for (const Shape& shape : shapes) {
    for (const char* penalty : {"none", "ridge", "lasso", "elastic net", "factors and bounds"}) {
      SCOPED_TRACE(testing::Message() << shape.name << ", " << penalty);
      Random random(7);
      Problem problem = make_problem(GetParam(), shape.columns, shape.n, shape.p, random);
      set_penalty(problem, penalty);
      Fit fit = make_fit(problem).set("tol", 1e-10).run();

      const bool has_zero_count = problem.loss == "poisson" && problem.y.minCoeff() == 0;
      if (shape.p > shape.n && problem.l1 + problem.l2 == 0 && (problem.loss == "logistic" || has_zero_count)) {
        EXPECT_EQ(fit.outcome(), GLMAMP_NO_FINITE_SOLUTION);
        continue;
      }
      ASSERT_EQ(fit.outcome(), GLMAMP_CONVERGED);
      EXPECT_LT(optimality_residual(problem, vector(fit.estimates()), 1e-7), 1e-5);
      const double best = objective(problem, reference_solution(problem));
      EXPECT_LE(objective(problem, vector(fit.estimates())), best + 1e-10 * std::abs(best) + 1e-11);
    }
  }
}

TEST_P(EveryLoss, IsTheSameInEveryLayout) {
  Random random(3);
  Problem problem = make_problem(GetParam(), Columns::sparse, 120, 150, random);
  problem.weights = random.normals(120, 1).cwiseAbs();
  problem.standardize = true;
  problem.l1 = 0.1 * problem.l1_unit();
  problem.l2 = 5;
  const VectorXd expected = reference_solution(problem);
  for (const Layout layout : all_layouts) {
    for (const double memory : {inf, 0.0}) {
      SCOPED_TRACE(testing::Message() << "layout " << static_cast<int>(layout) << ", memory " << memory);
      Fit fit = make_fit(problem, layout).set("tol", 1e-10).set("memory_limit", memory).run();
      ASSERT_EQ(fit.outcome(), GLMAMP_CONVERGED);
      EXPECT_LT((vector(fit.estimates()) - expected).tail(150).norm(), 1e-4);
    }
  }
}

TEST_P(EveryLoss, TreatsWholeWeightsAsRepeatedRows) {
  Random random(4);
  Problem problem = make_problem(GetParam(), Columns::correlated, 40, 6, random);
  std::vector<int> repeated;
  for (int i = 0; i < 40; ++i)
    repeated.insert(repeated.end(), static_cast<int>(problem.weights[i] = random.below(4)), i);
  const auto fit = [&](const MatrixXd& x, const VectorXd& y) {
    return Fit(make_design(x), numbers(y)).set("loss", GetParam()).set("lambda", 0.05).set("alpha", 0.5);
  };
  const Numbers weighted =
      fit(problem.x, problem.y).set("weights", numbers(problem.weights)).run().vector("coefficients");
  const Numbers plain = fit(problem.x(repeated, Eigen::all), problem.y(repeated)).run().vector("coefficients");
  EXPECT_LT((vector(weighted) - vector(plain)).norm(), 1e-5);
}

INSTANTIATE_TEST_SUITE_P(Losses, EveryLoss, testing::ValuesIn(all_losses),
                         [](const auto& named) { return std::string(named.param); });

TEST(OptimalityResidual, RejectsAWrongAnswer) {
  Random random(1);
  for (const char* loss : all_losses) {
    const Problem problem = make_problem(loss, Columns::independent, 60, 5, random);
    VectorXd estimates = reference_solution(problem);
    estimates[2] += 0.05;
    EXPECT_GT(optimality_residual(problem, estimates, 1e-7), 1e-3) << loss;
  }
}

void expect_optimal(Fit& fit, const Problem& problem) {
  ASSERT_EQ(fit.outcome(), GLMAMP_CONVERGED);
  const double best = objective(problem, reference_solution(problem));
  EXPECT_LE(objective(problem, vector(fit.estimates())), best + 1e-6 * std::abs(best));
}

// With its bend out of reach, Huber's loss has the least-squares optimum but is solved like any other.
Fit as_huber(const Problem& problem, Layout layout = Layout::column_major) {
  return make_fit(problem, layout).set("loss", "huber").set("threshold", 1e3).run();
}

TEST(DefaultSolver, KeepsToMessagePassingOnIndependentColumnsAndHandsOverOnCorrelatedOnes) {
  for (const Columns columns : {Columns::independent, Columns::correlated}) {
    Random random(5);
    const Problem problem = make_problem("square", columns, 3000, 500, random);
    const double best = objective(problem, reference_solution(problem));
    for (const Layout layout : {Layout::column_major, Layout::row_major}) {
      Fit fit = as_huber(problem, layout);
      EXPECT_EQ(fit.text("methods"), columns == Columns::independent ? "amp" : "amp, newton");
      EXPECT_EQ(fit.outcome(), GLMAMP_CONVERGED);
      EXPECT_LE(objective(problem, vector(fit.estimates())), (1 + 1e-6) * best);
    }
  }
}

// The gradient along the pair's difference is far below what the other columns leave, but the gain there is large.
TEST(DefaultSolver, FindsOneNearlyCollinearPairAmongIndependentColumns) {
  Random random(6);
  Problem problem = make_problem("square", Columns::independent, 3000, 500, random);
  problem.y += problem.x.col(1);
  const double best = objective(problem, reference_solution(problem));
  for (const double separation : {1e-3, 1e-6}) {
    Problem disguised = problem;
    disguised.x.col(1) = problem.x.col(0) + separation * problem.x.col(1);
    Fit fit = as_huber(disguised);
    EXPECT_TRUE(fit.text("methods").starts_with("amp, newton")) << fit.text("methods");
    EXPECT_EQ(fit.outcome(), GLMAMP_CONVERGED);
    EXPECT_LE(objective(disguised, vector(fit.estimates())), (1 + 1e-6) * best);
  }
}

// Mixing the columns by a matrix with condition number 1e9 leaves the optimum where it was.
TEST_P(EveryLoss, SeesThroughNearlyCollinearColumns) {
  Random random(11);
  const Problem problem = make_problem(GetParam(), Columns::independent, 300, 12, random);
  const double best = objective(problem, reference_solution(problem));
  const MatrixXd rotation = random.normals(12, 12).householderQr().householderQ();
  Problem mixed = problem;
  mixed.x = problem.x * Eigen::pow(10.0, Eigen::ArrayXd::LinSpaced(12, 0, -9)).matrix().asDiagonal() * rotation;
  for (const Layout layout : {Layout::column_major, Layout::row_major}) {
    Fit fit = make_fit(mixed, layout).run();
    EXPECT_EQ(fit.outcome(), GLMAMP_CONVERGED);
    EXPECT_LE(objective(mixed, vector(fit.estimates())), best + 1e-6 * std::abs(best)) << fit.text("methods");
  }
}

TEST(DefaultSolver, FinishesAWorkingSetThatOutgrowsTheMemoryLimit) {
  Random random(12);
  Problem problem = make_problem("square", Columns::factors, 40, 300, random);
  problem.l1 = 1e-3 * problem.l1_unit();
  problem.l2 = 0.5;
  const double best = objective(problem, reference_solution(problem));
  for (double limit = 1e4; limit < 2e6; limit *= 1.5) {
    Fit fit = make_fit(problem).set("memory_limit", limit).run();
    EXPECT_EQ(fit.outcome(), GLMAMP_CONVERGED);
    EXPECT_LE(objective(problem, vector(fit.estimates())), (1 + 1e-6) * best) << limit;
  }
}

TEST(DefaultSolver, AscendsTheDualOfLargeRidgeProblemsWithKinks) {
  for (const char* loss : {"hinge", "quantile"}) {
    Random random(10);
    Problem problem = make_problem(loss, Columns::sparse, 520, 400, random);
    problem.x = problem.x.cwiseAbs();
    problem.weights = random.normals(520, 1).cwiseMax(-0.5).array() + 0.5;
    problem.offset = random.normals(520, 1) / 4;
    problem.factors.head(2) << inf, 5;
    problem.l2 = 30;
    const double best = objective(problem, reference_solution(problem));
    for (const Layout layout : {Layout::column_major, Layout::float_row_major, Layout::csc, Layout::csr}) {
      Fit fit = make_fit(problem, layout).run();
      EXPECT_EQ(fit.text("methods"), "dual ascent");
      EXPECT_EQ(fit.outcome(), GLMAMP_CONVERGED);
      EXPECT_LE(objective(problem, vector(fit.estimates())), (1 + 1e-6) * best);
    }
  }
}

TEST(DefaultSolver, FollowsAPenaltyDownWithWarmStarts) {
  for (const char* loss : {"square", "logistic", "quantile"}) {
    Random random(8);
    Problem problem = make_problem(loss, Columns::factors, 60, 90, random);
    Fit fit = make_fit(problem).set("warm_start", 1);
    for (const double share : {0.5, 0.2, 0.05, 0.01, 0.3}) {
      problem.l1 = share * problem.l1_unit();
      problem.l2 = share < 0.1 ? share : 0;
      expect_optimal(fit.set("l1", problem.l1).set("l2", problem.l2).run(), problem);
    }
  }
}

TEST(Huber, EstimatesTheScaleAsTheMedianAbsoluteResidualOfItsOwnFit) {
  Random random(9);
  Problem problem = make_problem("huber", Columns::correlated, 201, 20, random);
  problem.y *= 1000;
  Fit fit = Fit(make_design(problem.x), numbers(problem.y)).set("loss", "huber").run();
  VectorXd sizes = (problem.y - predictors(problem, vector(fit.estimates()))).cwiseAbs();
  std::sort(sizes.begin(), sizes.end());
  EXPECT_NEAR(sizes[100] / 0.6745 / fit.number("scale"), 1, 1e-6);
  problem.bend = 1.345 * fit.number("scale");
  expect_optimal(fit, problem);
}

}  // namespace
}  // namespace support
