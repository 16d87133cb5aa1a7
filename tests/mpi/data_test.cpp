// Kinds of data whose reading depends on all rows, against one process and against their known answers.
#include "mpi/world.hpp"

namespace support {
namespace {

// Its rows are dealt out in each way, with ranks that have none.
void for_each_split(const Problem& problem, const std::function<void(Twins&)>& test) {
  for (const Split split : all_splits) {
    SCOPED_TRACE(testing::Message() << problem.loss << ", split " << static_cast<int>(split));
    Twins twins(problem, split);
    test(twins.unset("tol"));
  }
}

Problem plain_problem(const char* loss, const Numbers& columns, const Numbers& y) {
  const Eigen::Index n = std::ssize(y);
  const Eigen::Index p = std::ssize(columns) / n;
  return {.x = MatrixXd::Map(columns.data(), n, p),
          .y = vector(y),
          .weights = VectorXd::Ones(n),
          .offset = VectorXd::Zero(n),
          .loss = loss,
          .factors = VectorXd::Ones(1),
          .lower = VectorXd::Constant(1, -inf),
          .upper = VectorXd::Constant(1, inf)};
}

void expect_fit(Twins& twins, const Numbers& estimates) {
  twins.run().expect_same_optimum();
  expect_near(twins.spread.estimates(), estimates, 1e-6);
}

// The errors of a log mean or log odds in one group, and of its difference in another, given their variances.
void expect_two_groups(Twins& twins, const char* weight_type, double first, double second) {
  EXPECT_EQ(twins.spread.text("weight_type"), weight_type);
  expect_near(twins.set("inference", "classical").spread.vector("standard_errors"),
              {std::sqrt(first), std::sqrt(first + second)}, 1e-6);
  twins.set("inference", "corrected").vector("standard_errors", 1e-4);
}

TEST(MatchData, Counts) {
  Problem problem = plain_problem("poisson", {0, 0, 1, 1}, {1, 3, 4, 8});
  problem.weights.setConstant(4);
  for_each_split(problem, [](Twins& twins) {
    EXPECT_EQ(twins.run().spread.text("weight_type"), "relative");
    expect_fit(twins.set("weight_type", "counts"), {std::log(2), std::log(3)});
    expect_two_groups(twins, "counts", 1.0 / 16, 1.0 / 48);
  });
}

TEST(MatchData, OneFractionalWeightMakesAllRelative) {
  Problem problem = draw_problem("logistic", Columns::independent, 90, 3);
  problem.weights.setConstant(2);
  problem.weights[89] = 2.5;
  for_each_split(problem, [](Twins& twins) {
    EXPECT_EQ(twins.run().spread.text("weight_type"), "relative");
    twins.vector("standard_errors", 1e-4);
    twins.set("weight_type", "counts");
    EXPECT_EQ(glmamp_fit_run(twins.spread.get()), GLMAMP_INVALID_ARGUMENT);
  });
}

// On unequal blocks the first rank sees only a 0, which could as well be a label.
TEST(MatchData, ProportionsAndFailures) {
  const auto expect_odds = [](Twins& twins) {
    expect_fit(twins, {-std::log(5), std::log(15)});
    EXPECT_EQ(twins.spread.vector("classes"), Numbers({0, 1}));
    expect_two_groups(twins, "trials", 1.0 / 2 + 1.0 / 10, 1.0 / 9 + 1.0 / 3);
  };
  Problem proportions = plain_problem("logistic", {0, 0, 1, 1}, {0, 0.25, 0.75, 0.75});
  proportions.weights << 4, 8, 4, 8;
  for_each_split(proportions, expect_odds);

  for_each_split(plain_problem("logistic", {0, 0, 1, 1}, {0, 2, 3, 6}), [&](Twins& twins) {
    const Numbers failures = {4, 6, 1, 2};
    twins.unset("weights").alone.set("failures", failures);
    twins.spread.set("failures", own_rows(failures, twins.split));
    expect_odds(twins);
  });
}

TEST(MatchData, NoColumns) {
  const Numbers y = {1, 2, 4, 8, 15};
  for_each_split(plain_problem("square", {}, y), [](Twins& twins) {
    expect_fit(twins, {6});
    expect_near(twins.spread.vector("standard_errors"), {std::sqrt(130.0 / 4 / 5)}, 1e-9);
    twins.number("loo", 1e-9);
  });
  for_each_split(plain_problem("absolute", {}, y), [](Twins& twins) { expect_fit(twins, {4}); });
  for_each_split(plain_problem("poisson", {}, y), [](Twins& twins) { expect_fit(twins, {std::log(6)}); });
}

TEST(MatchData, CollinearColumns) {
  for (const char* loss : {"square", "logistic", "quantile"}) {
    Problem problem = draw_problem(loss, Columns::independent, 90, 4);
    for_each_split(problem, [](Twins& twins) { EXPECT_EQ(twins.run().spread.vector("null_direction"), Numbers()); });

    problem.x.col(3) = 2 * problem.x.col(1);
    for_each_split(problem, [](Twins& twins) {
      twins.run().vector("null_direction", 1e-4);
      Numbers direction = twins.spread.vector("null_direction");
      direction.resize(5);
      const double size = direction[4];
      expect_near(numbers(vector(direction) / size), {0, 0, -2, 0, 1}, 1e-6);

      // Once the ranks have asked for it together, each one's predictions heed it.
      Numbers predictions(2);
      const Numbers offset(2);
      twins.spread.check(glmamp_fit_predict(twins.spread.get(), Design(2, 4, {0, 0, 1, 1, 0, 0, 2, 0}).get(),
                                            offset.data(), GLMAMP_LINK, predictions.data(), 2));
      EXPECT_TRUE(std::isfinite(predictions[0]) && std::isnan(predictions[1]));
    });
  }
}

// The last column marks a group with no events, whose rows are all on one rank.
TEST(MatchData, QuasiSeparation) {
  for (const char* loss : {"logistic", "poisson"}) {
    Problem problem = draw_problem(loss, Columns::independent, 120, 4);
    problem.x.col(3).setZero();
    problem.x.col(3).tail(5).setOnes();
    problem.y.tail(5).setConstant(problem.y.minCoeff());
    for_each_split(problem, [](Twins& twins) {
      twins.run();
      EXPECT_EQ(twins.alone.outcome(), GLMAMP_NO_FINITE_SOLUTION);
      EXPECT_EQ(twins.spread.outcome(), GLMAMP_NO_FINITE_SOLUTION);
      twins.vector("standard_errors", 1e-3);
    });
  }
}

TEST(MatchData, AHugeOutlierUnderTheMedian) {
  for (const double huge : {1e12, 1e15}) {
    const Numbers y = {3, 6, 6, huge, 11, 14, 14, 17, 19};
    for_each_split(plain_problem("absolute", {1, 2, 3, 4, 5, 6, 7, 8, 9}, y),
                   [](Twins& twins) { expect_fit(twins, {1, 2}); });
  }
}

}  // namespace
}  // namespace support
