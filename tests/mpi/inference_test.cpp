// Risks and inference on spread rows against the same in one process.
#include "mpi/world.hpp"

namespace support {
namespace {

// Whole weights, which may be counts.
Problem counted_problem(const char* loss, int n, int p, double l1 = 0, double l2 = 0) {
  Problem problem = draw_problem(loss, Columns::independent, n, p, l1, l2);
  problem.weights = problem.weights.array().round();
  return problem;
}

void expect_same_intervals(Twins& twins) {
  for (const char* name : {"estimates", "standard_errors", "p_values", "interval_lower"}) twins.vector(name, 1e-4);
  for (const char* name : {"inflation", "reference_df"}) twins.number(name, 1e-4);
  EXPECT_EQ(twins.spread.text("inference_note"), twins.alone.text("inference_note"));
}

void expect_same_risk(Twins& twins) {
  for (const char* name : {"loo", "loo_se", "loo_misclassification"}) twins.number(name, 1e-4);
  twins.rows("loo_predictions", 1e-3);
  EXPECT_EQ(twins.spread.text("loo_method"), twins.alone.text("loo_method"));
}

TEST(MatchInference, StandardErrorsOfEachLoss) {
  int turn = 0;
  for (const char* loss : all_losses) {
    if (loss == std::string_view("hinge")) continue;
    for (const Layout layout : {Layout::column_major, Layout::csr}) {
      SCOPED_TRACE(loss);
      Twins twins(counted_problem(loss, 301, 20), all_splits[++turn % 3], layout);
      if (layout == Layout::csr) twins.set("weight_type", "counts");
      expect_same_intervals(twins.run());
      expect_same_intervals(twins.set("inference", "classical"));
    }
  }
}

TEST(MatchInference, DebiasedPenalisedFits) {
  for (const auto& [loss, p] : {std::pair{"square", 60}, {"square", 300}, {"logistic", 40}}) {
    SCOPED_TRACE(testing::Message() << loss << " " << p);
    expect_same_intervals(Twins(counted_problem(loss, 200, p, 1)).run());
    expect_same_intervals(Twins(counted_problem(loss, 200, p, 0, 0.2), Split::first_empty).run());
  }
}

TEST(MatchInference, LikelihoodRatioAndOutliers) {
  Numbers tested(12);
  tested[2] = tested[5] = 1;
  Twins logistic(counted_problem("logistic", 300, 12));
  logistic.set("tested", tested).run();
  for (const char* name : {"lr_statistic", "lr_df", "lr_p_value"}) logistic.number(name, 1e-4);

  Twins huber(counted_problem("huber", 300, 12), Split::first_empty);
  huber.unset("scale").run().rows("outliers", 1e-3);
  for (const char* name : {"degrees_of_freedom", "b", "effective_noise", "extra_variance"}) huber.number(name, 1e-4);
}

TEST(MatchInference, LeaveOneOutRiskOfEachLossAndPenalty) {
  int turn = 0;
  for (const char* loss : all_losses) {
    for (const auto& [l1, l2] : {std::pair{0.0, 0.0}, {0.0, 0.1}, {0.3, 0.01}}) {
      SCOPED_TRACE(testing::Message() << loss << " " << l1 << " " << l2);
      const Layout layout = all_layouts[++turn % 6];
      Twins twins(draw_problem(loss, Columns::sparse, 201, 15, l1, l2), all_splits[turn / 2 % 3], layout);
      expect_same_risk(twins.set("validation", "loo").run());
    }
  }
}

TEST(MatchInference, LeaveOneOutRiskWithMoreColumnsThanRows) {
  expect_same_risk(Twins(draw_problem("logistic", Columns::independent, 80, 200, 0, 0.5)).run());
}

TEST(MatchInference, RandomisedLeverages) {
  for (const Split split : all_splits) {
    Twins twins(draw_problem("logistic", Columns::independent, 400, 20, 0, 0.1), split);
    expect_same_risk(twins.set("memory_limit", 0).run());
    EXPECT_EQ(twins.spread.text("loo_method"), "randomised leverages");
  }
}

// One process has exact risks from its kernel, against which the ranks' choice is judged.
TEST(MatchInference, TheChosenRidgeWhereTheColumnsAreTooManyToFactorise) {
  Twins twins(draw_problem("square", Columns::factors, 60, 400));
  twins.unset("l1").unset("l2").set("alpha", 0).set("path_length", 15).set("path_stop", 0).set("memory_limit", 2e5);
  const Numbers risks = twins.run_path().alone.vector("path_loo");
  EXPECT_EQ(twins.alone.text("path_loo_method"), "leverages");
  EXPECT_EQ(twins.spread.text("path_loo_method"), ranks() > 1 ? "folds" : "leverages");
  EXPECT_LT(risks[twins.spread.number("path_best")], 1.02 * std::ranges::min(risks));
}

TEST(MatchInference, TheRiskOfALossWithAKink) {
  Twins twins(draw_problem("quantile", Columns::independent, 120, 10, 0.1), Split::first_empty);
  twins.run().number("loo", 1e-3);
  EXPECT_EQ(twins.spread.text("loo_method"), "refits");
}

TEST(MatchInference, GivenFolds) {
  Numbers folds(120);
  for (int i = 0; i < 120; ++i) folds[i] = i < 10 ? 9 : i % 3;
  for (const Split split : all_splits) {
    Twins twins(draw_problem("logistic", Columns::independent, 120, 8, 0.2), split);
    twins.alone.set("folds", folds);
    twins.spread.set("folds", own_rows(folds, split));
    expect_same_risk(twins.set("validation", "folds").run());
  }
}

TEST(MatchInference, DrawnFolds) {
  for (const char* loss : {"square", "logistic"}) {
    Twins twins(draw_problem(loss, Columns::independent, 120, 8, 0.2));
    expect_same_risk(twins.set("validation", "folds").set("fold_count", 4).run());
  }
}

TEST(MatchInference, TunedPaths) {
  int turn = 0;
  for (const char* loss : {"square", "logistic", "poisson"}) {
    for (const double alpha : {0.0, 1.0}) {
      SCOPED_TRACE(testing::Message() << loss << " " << alpha);
      Twins twins(draw_problem(loss, Columns::independent, 200, 40), all_splits[++turn % 3]);
      twins.unset("l1").unset("l2").set("alpha", alpha).set("path_length", 12).run_path();
      for (const char* name : {"path_lambda", "path_loo", "path_loo_se"}) twins.vector(name, 1e-4);
      for (const char* name : {"path_best", "path_one_se"}) twins.number(name, 0);
      twins.vector("coefficients", 1e-4);
    }
  }
}

}  // namespace
}  // namespace support
