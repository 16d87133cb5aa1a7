#include <gtest/gtest.h>

#include "infer/simulation.hpp"

using namespace simulation;

namespace {

// Each row's linear predictor from the fit without its fold. `shrink` scales the penalty to the rows that are left.
VectorXd refitted(const Data& data, double l1, double l2, int folds, bool shrink = false) {
  const int n = static_cast<int>(data.y.size());
  VectorXd predictors(n);
  for (int fold = 0; fold < folds; ++fold) {
    const VectorXd weights = VectorXd::NullaryExpr(n, [&](int i) { return i % folds == fold ? 0 : 1; });
    const double share = shrink ? weights.mean() : 1;
    Fit fit = data.fit_at_unit_scale().set("weights", list(weights)).set("l1", share * l1).set("l2", share * l2);
    const Numbers all = fit.set("tol", 1e-11).run().vector("linear_predictor");
    for (int i = fold; i < n; i += folds) predictors[i] = all[i];
  }
  return predictors;
}

double mean_loss(const Data& data, const Eigen::ArrayXd& z) {
  const Eigen::ArrayXd residual = (data.y.array() - z).abs();
  if (data.loss == "logistic") return ((1 - 2 * data.y.array()) * z).exp().log1p().mean();
  if (data.loss == "poisson") return (z.exp() - data.y.array() * z).mean();
  if (data.loss == "hinge") return (1 + (1 - 2 * data.y.array()) * z).max(0).mean();
  if (data.loss == "quantile") return (residual / 2 + (data.y.array() - z) / 4).mean();
  if (data.loss == "absolute") return residual.mean();
  const Eigen::ArrayXd score = data.loss == "huber" ? residual.min(1.345) : residual;
  return (score * (residual - score / 2)).mean();
}

TEST(Risk, IsExactForRidgeRegression) {
  for (const int columns : {15, 150}) {
    const Data data({"square", 50, columns, "correlated"}, 4);
    const VectorXd expected = refitted(data, 0, 3, 50);
    EXPECT_LT((vector(data.fit().set("l2", 3).run().vector("loo_predictions")) - expected).cwiseAbs().maxCoeff(), 1e-4);
    EXPECT_NEAR(run_path(data.fit().set("path_l2", Numbers{30, 3})).vector("path_loo")[1] / mean_loss(data, expected),
                1, 1e-5);
  }
}

TEST(Risk, IsWithinTwoPercentOfBruteForceAtTheBestPenalty) {
  for (const char* loss : {"square", "huber", "logistic", "poisson"}) {
    for (const auto& [columns, alpha] : {std::pair(80, 1.0), std::pair(400, 0.5), std::pair(400, 0.0)}) {
      SCOPED_TRACE(testing::Message() << loss << ' ' << columns << ' ' << alpha);
      const Data data({loss, 300, columns, "gaussian", "t3", 8.0 / columns}, 5);
      Fit fit = run_path(data.fit_at_unit_scale().set("alpha", alpha).set("standardize", 0));
      EXPECT_NE(fit.text("path_loo_method"), "folds");
      const double expected = mean_loss(data, refitted(data, fit.number("l1"), fit.number("l2"), 300));
      EXPECT_NEAR(fit.vector("path_loo")[fit.number("path_best")] / expected, 1, 0.02);
    }
  }
}

TEST(Risk, OfAPiecewiseQuadraticLossIsThatOfBruteForceAroundTheBestPenalty) {
  for (const char* loss : {"square", "huber", "quantile", "hinge"}) {
    for (const auto& [rows, columns, alpha] :
         {std::tuple(47, 15, 1.0), std::tuple(102, 120, 0.8), std::tuple(102, 60, 0.0)}) {
      SCOPED_TRACE(testing::Message() << loss << ' ' << columns);
      const Data data({loss, rows, columns, "correlated", "t3", 5.0 / columns, 4}, 14);
      Fit fit = run_path(data.fit_at_unit_scale().set("alpha", alpha).set("standardize", 0));
      const auto best = static_cast<int>(fit.number("path_best"));
      for (const int k : {best - 2, best}) {
        const VectorXd expected = refitted(data, fit.vector("path_l1").at(k), fit.vector("path_l2").at(k), rows);
        EXPECT_NEAR(fit.vector("path_loo")[k] / mean_loss(data, expected), 1, 0.002);
      }
    }
  }
}

// The limit cannot hold the responses of all the rows, so only those near their kinks take part.
TEST(Risk, OfALossWithAKinkNeedsNoMatrixOverAllTheRows) {
  for (const char* loss : {"quantile", "hinge"}) {
    for (const auto& [l1, l2] : {std::pair(4.0, 0.0), std::pair(0.0, 5.0)}) {
      SCOPED_TRACE(testing::Message() << loss << ' ' << l1);
      const Data data({loss, 1101, 40, "correlated", "t3", 0.3, 4}, 18);
      const auto precise = [&] { return data.fit().set("tol", 1e-11); };
      Fit fit = run_path(precise().set("path_l1", Numbers{l1}).set("path_l2", Numbers{l2}).set("memory_limit", 1e7));
      EXPECT_EQ(fit.text("path_loo_method"), "homotopy");
      const VectorXd expected = vector(precise().set("l1", l1).set("l2", l2).run().vector("loo_predictions"));
      EXPECT_NEAR(fit.vector("path_loo")[0] / mean_loss(data, expected), 1, 0.01);

      // The rows of the sample are as good as refitted.
      const VectorXd predictors = vector(fit.vector("loo_predictions"));
      const Eigen::ArrayXd moves = (expected - vector(fit.vector("linear_predictor"))).array().abs();
      EXPECT_GE(((predictors - expected).array().abs() < 1e-3 * moves && moves > 1e-3).count(), 60);
    }
  }
}

TEST(Risk, OfASmoothLossOnFewRowsIsWithinTwoPercentOfBruteForce) {
  for (const char* loss : {"logistic", "poisson"}) {
    for (const auto& [rows, columns, alpha] :
         {std::tuple(30, 10, 0.0), std::tuple(47, 15, 1.0), std::tuple(47, 100, 1.0), std::tuple(80, 20, 0.5)}) {
      SCOPED_TRACE(testing::Message() << loss << ' ' << rows << ' ' << columns);
      const Data data({loss, rows, columns, "correlated", "", 5.0 / columns, *loss == 'l' ? 4.0 : 0.0}, 14);
      Fit fit = run_path(data.fit().set("alpha", alpha).set("standardize", 0));
      const double expected = mean_loss(data, refitted(data, fit.number("l1"), fit.number("l2"), rows));
      // The Poisson loss has an arbitrary constant, so errors are set against its excess over a perfect fit's.
      const double least = *loss == 'p' ? mean_loss(data, data.y.array().max(1e-300).log()) : 0;
      EXPECT_NEAR(fit.vector("path_loo")[fit.number("path_best")], expected, 0.02 * (expected - least));
      EXPECT_NEAR(fit.number("loo"), expected, 0.02 * (expected - least));
    }
  }
}

TEST(Risk, ByHomotopyAllowsForWeightsOffsetsBoundsAndFactors) {
  for (const char* loss : {"square", "huber", "quantile", "hinge"}) {
    SCOPED_TRACE(loss);
    const Data data({loss, 50, 8, "correlated", "t3", 1}, 15);
    const Numbers weights = list(VectorXd::NullaryExpr(50, [](int i) { return i % 7 == 0 ? 0 : 1.5 + std::sin(i); }));
    Fit fit = data.fit_at_unit_scale().set("l1", 1.5).set("l2", 0.3).set("tol", 1e-12);
    fit.set("offset", list(VectorXd::LinSpaced(50, -1, 1)))
        .set("penalty_factor", Numbers{1, 0, 2, 1, INFINITY, 1, 1, 1});
    fit.set("lower", Numbers{0, -9, -0.3, -9, -9, 0.1, -9, -0.5}).set("upper", Numbers{9, 9, 0.3, 0, 9, 9, 9, 0.5});
    const Numbers predictions = fit.set("weights", weights).run().vector("loo_predictions");
    EXPECT_EQ(fit.text("loo_method"), "homotopy");
    for (int i = 0; i < 50; ++i) {
      Numbers without = weights;
      without[i] = 0;
      EXPECT_NEAR(predictions[i], fit.set("weights", without).run().vector("linear_predictor")[i], 2e-3) << i;
    }
  }
}

// The one row on the kink holds the intercept, and a strong ridge leaves the slopes nothing to do.
TEST(Risk, OfAQuantileUnderAStrongRidgeIsAboutTheTrainingLoss) {
  const Data data({"quantile", 150, 100}, 16);
  Fit fit = data.fit().set("l2", 1e5).set("validation", "loo").run();
  EXPECT_NEAR(fit.number("loo") / mean_loss(data, refitted(data, 0, 1e5, 150)), 1, 0.02);
}

TEST(Risk, OfASmallMedianRegressionIsThatOfBruteForce) {
  const Data data({"absolute", 101, 20}, 6);
  EXPECT_NEAR(data.fit().run().number("loo") / mean_loss(data, refitted(data, 0, 0, 101)), 1, 1e-4);
}

TEST(Risk, ByRandomProbesAgreesWithExactLeverages) {
  const Data data({"logistic", 1000, 200}, 7);
  Fit probed = data.fit().set("l2", 5).set("memory_limit", 1e5).run();
  EXPECT_EQ(probed.text("loo_method"), "randomised leverages");
  EXPECT_NEAR(probed.number("loo") / data.fit().set("l2", 5).run().number("loo"), 1, 0.01);
}

TEST(Risk, ReusedAlongALargePathAgreesWithSingleFits) {
  const Data data({"square", 4000, 400, "correlated"}, 8);
  Fit fit = run_path(data.fit().set("alpha", 0.9).set("path_length", 40).set("path_stop", 0));
  const Numbers risks = fit.vector("path_loo");
  for (int k = 10; k < 40; k += 7)
    EXPECT_NEAR(fit.check(glmamp_fit_select(fit.get(), k)).number("loo") / risks[k], 1, 0.003);
}

TEST(Risk, SurvivesARowThatAloneHoldsACoefficient) {
  Data data({"square", 200, 10}, 9);
  data.x.col(0) = VectorXd::Unit(200, 0);
  data.y[0] += 15;
  Fit fit = data.fit().set("l1", 3).set("validation", "loo").run();
  ASSERT_NE(fit.vector("coefficients")[0], 0);
  EXPECT_EQ(fit.text("loo_method"), "leverages");
  EXPECT_NEAR(fit.number("loo") / mean_loss(data, refitted(data, 3, 0, 200)), 1, 0.01);
}

TEST(Risk, DoesNotPredictARowByItsOwnUnpenalisedCoefficient) {
  for (const char* loss : {"square", "huber", "absolute"}) {
    Data data({loss, 60, 5}, 17);
    data.x.col(0) = VectorXd::Unit(60, 0);
    data.y[0] += 100;
    EXPECT_LT(data.fit().run().vector("loo_predictions")[0], 20) << loss;
  }
}

TEST(Risk, TakesMoreThanAStepWhenTheSupportNearsTheRows) {
  const Data data({"square", 60, 200, "gaussian", "normal", 0.05}, 10);
  Fit fit = data.fit().set("l1", 0.1).run();
  EXPECT_EQ(fit.text("loo_method"), "homotopy");
  EXPECT_NEAR(fit.number("loo") / mean_loss(data, refitted(data, 0.1, 0, 60)), 1, 1e-3);
  EXPECT_EQ(fit.set("memory_limit", 1e5).run().text("loo_method"), "folds");
  EXPECT_NEAR(fit.number("loo") / mean_loss(data, refitted(data, 0.1, 0, 60, true)), 1, 0.01);
}

TEST(Risk, UsesTheCallersFolds) {
  const Data data({"logistic", 150, 10}, 11);
  const Numbers labels = list(VectorXd::NullaryExpr(150, [](int i) { return 2.5 * (i % 3); }));
  const VectorXd expected = refitted(data, 2, 0, 3, true);
  Fit fit =
      run_path(data.fit().set("folds", labels).set("path_l1", Numbers{40, 8, 2}).set("measure", "misclassification"));
  EXPECT_NEAR(fit.vector("path_loo")[2], mean_loss(data, expected), 1e-5);
  const double mistakes = ((expected.array() > 0) != (data.y.array() > 0)).cast<double>().mean();
  EXPECT_NEAR(fit.vector("path_misclassification")[2], mistakes, 1e-12);
  EXPECT_THROW(run_path(fit.set("folds", Numbers(150, 1))), support::Failure);
}

TEST(Risk, ChoosesTheStrongestPenaltyWithinOneStandardError) {
  Fit fit = run_path(Data({"square", 200, 50, "gaussian", "normal", 0.1}, 12).fit());
  const Numbers risks = fit.vector("path_loo");
  const auto best = std::ranges::min_element(risks) - risks.begin();
  const double limit = risks[best] + fit.vector("path_loo_se")[best];
  EXPECT_EQ(fit.number("path_best"), best);
  EXPECT_EQ(fit.number("path_one_se"),
            std::ranges::find_if(risks, [&](double r) { return r <= limit; }) - risks.begin());
  EXPECT_LT(fit.number("path_one_se"), best);
}

TEST(Risk, AndIntervalsAreTheSameForEveryLayout) {
  const Data data({"logistic", 150, 300, "0/1/2", "", 0.02}, 13);
  const MatrixXd transposed = data.x.transpose();
  std::vector<int64_t> starts{0}, indices;
  Numbers entries;
  for (int i = 0; i < 150; ++i) {
    for (int j = 0; j < 300; ++j) {
      if (data.x(i, j) != 0) indices.push_back(j), entries.push_back(data.x(i, j));
    }
    starts.push_back(std::ssize(entries));
  }
  const support::Design by_rows, sparse;
  by_rows.check(glmamp_design_set_dense(by_rows.get(), 150, 300, GLMAMP_ROW_MAJOR, transposed.data(), 0));
  sparse.check(glmamp_design_set_sparse(sparse.get(), 150, 300, GLMAMP_ROW_MAJOR, starts.data(), indices.data(),
                                        entries.data(), std::ssize(entries), 0));
  for (const double alpha : {0.0, 1.0}) {
    const auto run = [&](Fit fit) { return fit.set("loss", "logistic").set("lambda", 0.05).set("alpha", alpha).run(); };
    Fit expected = run(data.fit());
    for (const support::Design& design : {by_rows, sparse}) {
      Fit fit = run(Fit(design, list(data.y)));
      EXPECT_NEAR(fit.number("loo"), expected.number("loo"), 1e-5);
      EXPECT_NEAR(fit.vector("statistics")[1], expected.vector("statistics")[1], 1e-4);
    }
  }
}

}  // namespace
