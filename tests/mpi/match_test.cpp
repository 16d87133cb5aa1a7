// Fits on spread rows against the same fits in one process.
#include <numeric>

#include "mpi/quadratic.hpp"
#include "mpi/world.hpp"

namespace support {
namespace {

enum class Penalty { none, ridge, lasso, elastic_net, factors_and_bounds };

Problem penalised_problem(const char* loss, Penalty penalty, Columns columns) {
  const bool l1 = penalty >= Penalty::lasso;
  const bool l2 = penalty == Penalty::ridge || penalty == Penalty::elastic_net;
  Problem problem = draw_problem(loss, columns, 201, 14, l1 ? 0.3 : 0, l2 ? 0.05 : 0);
  if (penalty == Penalty::factors_and_bounds) {
    problem.factors.head(4) << 0, inf, 0.2, 3;
    problem.lower.tail(5).setZero();
    problem.upper.tail(8).setConstant(0.1);
  }
  return problem;
}

TEST(Match, EveryLossAndPenaltyDenseAndSparse) {
  int turn = 0;
  for (const char* loss : all_losses) {
    for (int penalty = 0; penalty < 5; ++penalty) {
      for (const bool sparse : {false, true}) {
        SCOPED_TRACE(testing::Message() << loss << ", penalty " << penalty << ", turn " << ++turn);
        Problem problem =
            penalised_problem(loss, static_cast<Penalty>(penalty), sparse ? Columns::sparse : Columns::correlated);
        problem.intercept = turn % 7 > 1;
        problem.standardize = turn / 2 % 2 == 0;
        const Layout layout = all_layouts[sparse ? 4 + turn / 2 % 2 : turn / 2 % 4];
        Twins(problem, all_splits[turn % 3], layout).run().expect_same_optimum();
      }
    }
  }
}

TEST(Match, DefaultOptionsWithAnotherLayoutOnEachRank) {
  const Problem problem = draw_problem("logistic", Columns::sparse, 3000, 150);
  const Problem own = own_rows(problem);
  for (int turn = 0; turn < 6; ++turn) {
    Twins twins(problem);
    twins.spread = world_fit().give(make_design(own.x, all_layouts[(turn + 2 * rank()) % 6])).respond(numbers(own.y));
    twins.alone = Fit(make_design(problem.x), numbers(problem.y));
    twins.set("loss", "logistic").set("lambda", 0.01).run();
    EXPECT_EQ(twins.spread.outcome(), GLMAMP_CONVERGED);
    twins.number("l1", 1e-14);
    twins.number("objective", 1e-6);
    expect_agreement(twins.spread.estimates());
  }
}

TEST(Match, RanksThatHoldOneClass) {
  for (const char* loss : {"logistic", "hinge"}) {
    Problem problem = draw_problem(loss, Columns::independent, 180, 10, 0.1, 0.01);
    std::vector<int> order(180);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int i) { return problem.y[i]; });
    problem.x = problem.x(order, Eigen::all).eval();
    problem.y = 5 + 2 * problem.y(order).eval().array();
    const VectorXd labels = own_rows(problem).y;
    EXPECT_TRUE(rank() > 0 || ranks() == 1 || labels.maxCoeff() == 3);
    Twins twins(problem);
    twins.run().expect_same_optimum();
    EXPECT_EQ(twins.spread.vector("classes"), Numbers({3, 7}));
  }
}

TEST(Match, MoreRanksThanRows) {
  Random random(1);
  Problem problem = make_problem("square", Columns::independent, 2, 5, random);
  problem.l2 = 1;
  Twins(problem).run().expect_same_optimum();
}

TEST(Match, SeparableClassesHaveNoSolution) {
  Problem problem = draw_problem("logistic", Columns::independent, 60, 4);
  problem.y = problem.x.col(1).array().sign();
  EXPECT_EQ(Twins(problem).spread.run().outcome(), GLMAMP_NO_FINITE_SOLUTION);
}

TEST(Match, HubersEstimatedScale) {
  for (const Split split : all_splits) {
    Twins twins(draw_problem("huber", Columns::independent, 300, 10), split);
    twins.unset("scale").run();
    EXPECT_EQ(twins.spread.outcome(), GLMAMP_CONVERGED);
    twins.number("scale", 1e-5);
    twins.vector("coefficients", 1e-4);
  }
}

TEST(Match, RobustAmpStepByStep) {
  for (const char* loss : {"square", "huber", "logcosh", "absolute", "quantile"}) {
    SCOPED_TRACE(loss);
    Random random(3);
    Problem problem = make_problem(loss, Columns::independent, 400, 50, random);
    problem.intercept = false;
    Twins twins(problem, all_splits[*loss % 3]);
    twins.set("solver", "amp").unset("weights").unset("lower").unset("upper");
    for (int step = 0; step < 6; ++step) {
      twins.each(&Fit::step).vector("coefficients", 1e-9);
      twins.number("b", 1e-9);
      twins.rows("adjusted_residuals", 1e-9);
    }
    twins.set("tol", 1e-6).run();
    EXPECT_EQ(twins.spread.outcome(), twins.alone.outcome());
    // The iteration settles only on smooth losses.
    if (problem.loss == "absolute" || problem.loss == "quantile") continue;
    EXPECT_EQ(twins.alone.outcome(), GLMAMP_CONVERGED);
    twins.number("objective", 1e-6);
  }
}

TEST(Match, PathsAndTheirPoints) {
  int turn = 0;
  for (const char* loss : all_losses) {
    SCOPED_TRACE(loss);
    const Layout layout = ++turn % 2 == 0 ? Layout::csr : Layout::column_major;
    Twins twins(draw_problem(loss, Columns::sparse, 151, 20), all_splits[turn % 3], layout);
    twins.unset("l1").unset("l2").set("alpha", turn % 3 == 0 ? 1 : 0.5).set("standardize", 1);
    twins.set("validation", "none").set("path_length", 6).set("path_ratio", 0.05).run_path();
    EXPECT_EQ(twins.spread.outcome(), GLMAMP_CONVERGED);
    twins.vector("path_lambda", 1e-5);
    const Numbers grid = twins.spread.vector("path_lambda");
    twins.unset("path_length").unset("path_ratio").set("path_lambda", grid).run_path();
    twins.vector("path_objective", 1e-10);
    twins.each([](Fit& fit) { fit.check(glmamp_fit_select(fit.get(), 3)); }).expect_same_optimum();
  }
}

TEST(Match, WarmStartsAfterAChangeOnAllRanksOrOnOne) {
  Problem problem = draw_problem("poisson", Columns::correlated, 400, 60, 2);
  Twins twins(problem);
  twins.set("warm_start", 1).run();
  twins.set("l1", problem.l1 / 2).run().expect_same_optimum();

  // Only the last rank hears of the changes.
  problem.y[399] += 30;
  problem.weights[399] = 3;
  twins.alone.respond(numbers(problem.y)).set("weights", numbers(problem.weights));
  if (is_last()) twins.spread.respond(own_rows(numbers(problem.y))).set("weights", own_rows(numbers(problem.weights)));
  twins.run().expect_same_optimum();
}

TEST(Match, TheCallersLossAndPenalty) {
  Problem problem = draw_problem("square", Columns::correlated, 90, 12);
  problem.l2 = 1;
  for (const Split split : all_splits) {
    Quadratic loss{true};
    Quadratic penalty{false};
    Twins twins(problem, split);
    use_callbacks(twins.spread, loss);
    twins.run().expect_same_optimum();
    use_callbacks(twins.spread, penalty);
    twins.run().expect_same_optimum();
  }
}

TEST(Match, PredictionsAreLocal) {
  const Problem problem = draw_problem("logistic", Columns::independent, 90, 6, 0.1);
  Twins twins(problem, Split::first_empty);
  twins.run();
  if (!is_last()) return;
  Numbers predictions(90);
  twins.spread.check(glmamp_fit_predict(twins.spread.get(), make_design(problem.x).get(), problem.offset.data(),
                                        GLMAMP_RESPONSE, predictions.data(), 90));
  expect_near(predictions, twins.alone.vector("fitted"), 1e-4);
}

// ---- Sizes at which the other methods run ----

void expect_method(Twins& twins, const char* method) {
  twins.run().expect_same_optimum();
  EXPECT_NE(twins.spread.text("methods").find(method), std::string::npos) << twins.spread.text("methods");
}

TEST(MatchLarge, Amp) {
  for (const char* loss : {"square", "logistic"}) {
    Random random(5);
    Problem problem = make_problem(loss, Columns::independent, 1400, 1000, random);
    problem.l2 = 1000;
    Twins twins(problem);
    expect_method(twins, "amp");
  }
}

// A lasso with over 128 active columns, and a ridge that is too weak for conjugate gradients.
TEST(MatchLarge, GramMatricesInSinglePrecision) {
  for (const double l1 : {0.03, 0.0}) {
    Twins twins(draw_problem("logistic", Columns::correlated, 1500, 260, l1, 1e-4), Split::unequal, Layout::row_major);
    expect_method(twins, "newton");
    EXPECT_GT((vector(twins.spread.vector("coefficients")).array() != 0).count(), 128);
  }
}

TEST(MatchLarge, MatrixFreeSteps) {
  for (const auto& [loss, l1] : {std::pair{"logistic", 0.0}, {"square", 1.0}, {"hinge", 0.0}}) {
    SCOPED_TRACE(loss);
    Twins twins(draw_problem(loss, Columns::correlated, 150, 40, l1, 0.1), Split::first_empty, Layout::csc);
    twins.spread.set("memory_limit", 0);
    twins.run().expect_same_optimum();
  }
}

TEST(MatchLarge, MoreColumnsThanRows) {
  for (const char* loss : {"square", "hinge"}) {
    SCOPED_TRACE(loss);
    Twins(draw_problem(loss, Columns::correlated, 60, 300, 0, 0.5)).run().expect_same_optimum();
    Twins(draw_problem(loss, Columns::sparse, 60, 300, 0.5, 0.01), Split::unequal, Layout::csc)
        .run()
        .expect_same_optimum();
  }
}

TEST(MatchLarge, Whitening) {
  Problem problem = draw_problem("square", Columns::independent, 200, 8);
  const double least = make_fit(problem).set("tol", 1e-11).run().number("objective");  // the columns' span is the same
  for (int j = 1; j < 8; ++j) problem.x.col(j) = problem.x.col(j - 1) + std::pow(10, -5 - j / 2.5) * problem.x.col(j);
  for (const Split split : all_splits) {
    Twins twins(problem, split);
    twins.set("tol", 1e-6).run();
    EXPECT_EQ(twins.spread.outcome(), GLMAMP_CONVERGED);
    EXPECT_NE(twins.spread.text("methods").find("whitened"), std::string::npos) << twins.spread.text("methods");
    EXPECT_NEAR(twins.spread.number("objective"), least, 1e-6 * least);
    expect_agreement(twins.spread.estimates());
  }
}

TEST(MatchLarge, TwoThreadsOnEachRank) {
  Twins(draw_problem("huber", Columns::correlated, 4000, 150, 1)).set("threads", 2).run().expect_same_optimum();
}

}  // namespace
}  // namespace support
