#include <gtest/gtest.h>

#include <Eigen/Cholesky>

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
  if (data.loss == "logcosh") return (1.345 * 1.345 * (residual / 1.345).cosh().log()).mean();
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

TEST(Risk, OfARidgePathAllowsForWeightsAndFactors) {
  for (const int columns : {1, 2, 140, 400}) {
    const Data data({"square", 200, columns, "skewed"}, 4);
    const VectorXd weights = VectorXd::NullaryExpr(200, [](int i) { return i % 7 == 0 ? 0 : 1.5 + std::sin(i); });
    const VectorXd factors = VectorXd::NullaryExpr(columns, [](int j) { return j % 50 == 1 ? 0 : 1 + j % 3; });
    const Numbers strengths{1e4, 30, 0.1};
    Fit fit = data.fit().set("weights", list(weights)).set("penalty_factor", list(factors)).set("path_l2", strengths);
    const Numbers risks = run_path(fit).vector("path_loo");
    MatrixXd x(200, columns + 1);
    x << data.x, VectorXd::Ones(200);
    for (int k = 0; k < 3; ++k) {
      MatrixXd hessian = x.transpose() * weights.asDiagonal() * x;
      hessian.diagonal().head(columns) += strengths[k] * factors;
      const MatrixXd hat = x * hessian.llt().solve(x.transpose()) * weights.asDiagonal();
      const VectorXd residuals = (data.y - hat * data.y).array() / (1 - hat.diagonal().array());
      EXPECT_NEAR(risks[k] * 2 * weights.sum() / weights.dot(residuals.cwiseAbs2()), 1, 1e-3) << columns << ' ' << k;
    }
  }
}

// The Poisson loss has an arbitrary constant, so errors are set against the excess over a perfect fit's.
double least_loss(const Data& data) {
  return data.loss == "poisson" ? mean_loss(data, data.y.array().max(1e-300).log()) : 0;
}

// Five points, spread over those whose risk is under twice the least.
void expect_curve_of_brute_force(const Data& data, Fit& path, double tolerance) {
  const Eigen::ArrayXd risks = vector(path.vector("path_loo")).array() - least_loss(data);
  const auto near = [&](double risk) { return risk < 2 * risks.minCoeff(); };
  const auto first = static_cast<int>(std::ranges::find_if(risks, near) - risks.begin());
  const auto last = static_cast<int>(std::ranges::find_last_if(risks, near).begin() - risks.begin());
  for (int part = 0; part <= 4; ++part) {
    const int k = first + (last - first) * part / 4;
    const VectorXd expected =
        refitted(data, path.vector("path_l1")[k], path.vector("path_l2")[k], static_cast<int>(data.y.size()));
    EXPECT_NEAR(risks[k] / (mean_loss(data, expected) - least_loss(data)), 1, tolerance) << "point " << k;
  }
}

TEST(Risk, ByLeveragesIsWithinFivePercentOfBruteForceAlongTheCurve) {
  for (const char* loss : {"square", "huber", "logcosh", "logistic", "poisson"}) {
    for (const char* design : {"skewed", "sparse", "collinear", "one large entry"}) {
      SCOPED_TRACE(testing::Message() << loss << ' ' << design);
      const Data data({loss, 300, 8, design, "t3"}, 5);
      Fit fit = run_path(data.fit_at_unit_scale().set("standardize", 0));
      EXPECT_EQ(fit.text("path_loo_method"), "leverages");
      expect_curve_of_brute_force(data, fit, 0.05);
    }
  }
}

TEST(Risk, OnFewRowsIsThatOfBruteForceAlongTheCurve) {
  for (const char* loss : {"square", "huber", "logistic", "poisson", "quantile", "hinge"}) {
    for (const auto& [columns, design] : {std::pair(10, "skewed"), std::pair(60, "collinear")}) {
      SCOPED_TRACE(testing::Message() << loss << ' ' << columns);
      const Data data({loss, 31, columns, design, "t3", 4.0 / columns}, 14);
      Fit fit = run_path(data.fit_at_unit_scale().set("alpha", 0.8).set("standardize", 0).set("path_length", 8));
      EXPECT_EQ(fit.text("path_loo_method"), "refits");
      expect_curve_of_brute_force(data, fit, 0.002);
    }
  }
}

// The step serves the first points of these paths, and is too rough for the later ones.
TEST(Risk, IsThatOfFoldsAtEveryPointOrAtNone) {
  for (const char* loss : {"square", "huber", "logistic", "poisson", "quantile", "hinge"}) {
    SCOPED_TRACE(loss);
    const Data data({loss, 150, 400, "correlated", "t3", 0.02}, 5);
    const auto path = [&] { return data.fit().set("fold_count", 4).set("path_length", 30).set("path_stop", 0); };
    Fit fit = run_path(path());
    EXPECT_EQ(fit.text("path_loo_method"), "folds");
    const VectorXd expected = vector(run_path(path().set("validation", "folds")).vector("path_loo"));
    EXPECT_TRUE(vector(fit.vector("path_loo")).isApprox(expected, 1e-2));
  }
}

TEST(Risk, OfASmoothLossOnFewRowsIsWithinTwoPercentOfBruteForce) {
  for (const char* loss : {"logistic", "poisson"}) {
    for (const auto& [rows, columns, alpha] :
         {std::tuple(30, 10, 0.0), std::tuple(47, 15, 1.0), std::tuple(47, 100, 1.0), std::tuple(80, 20, 0.5)}) {
      SCOPED_TRACE(testing::Message() << loss << ' ' << rows << ' ' << columns);
      const Data data({loss, rows, columns, "correlated", "", 5.0 / columns, *loss == 'l' ? 4.0 : 0.0}, 14);
      Fit fit = run_path(data.fit().set("alpha", alpha).set("standardize", 0).set("path_length", 12));
      const double expected = mean_loss(data, refitted(data, fit.number("l1"), fit.number("l2"), rows));
      const double least = least_loss(data);
      EXPECT_NEAR(fit.vector("path_loo")[fit.number("path_best")], expected, 0.02 * (expected - least));
      EXPECT_NEAR(fit.number("loo"), expected, 0.02 * (expected - least));
    }
  }
}

TEST(Risk, ByRefitsAllowsForWeightsOffsetsBoundsAndFactors) {
  for (const char* loss : {"square", "huber", "quantile", "hinge"}) {
    SCOPED_TRACE(loss);
    const Data data({loss, 50, 8, "correlated", "t3", 1}, 15);
    const Numbers weights = list(VectorXd::NullaryExpr(50, [](int i) { return i % 7 == 0 ? 0 : 1.5 + std::sin(i); }));
    Fit fit = data.fit_at_unit_scale().set("l1", 1.5).set("l2", 0.3).set("tol", 1e-12);
    fit.set("offset", list(VectorXd::LinSpaced(50, -1, 1)))
        .set("penalty_factor", Numbers{1, 0, 2, 1, INFINITY, 1, 1, 1});
    fit.set("lower", Numbers{0, -9, -0.3, -9, -9, 0.1, -9, -0.5}).set("upper", Numbers{9, 9, 0.3, 0, 9, 9, 9, 0.5});
    const Numbers predictions = fit.set("weights", weights).run().vector("loo_predictions");
    EXPECT_EQ(fit.text("loo_method"), "refits");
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
  Data data({"square", 600, 10}, 9);
  data.x.col(0) = VectorXd::Unit(600, 0);
  data.y[0] += 15;
  Fit fit = data.fit().set("l1", 3).set("validation", "loo").run();
  ASSERT_NE(fit.vector("coefficients")[0], 0);
  EXPECT_EQ(fit.text("loo_method"), "leverages");
  EXPECT_NEAR(fit.number("loo") / mean_loss(data, refitted(data, 3, 0, 600)), 1, 0.01);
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
  EXPECT_EQ(fit.text("loo_method"), "refits");
  const double expected = mean_loss(data, refitted(data, 0.1, 0, 60));
  EXPECT_NEAR(fit.number("loo") / expected, 1, 1e-3);
  EXPECT_NEAR(fit.set("memory_limit", 1e5).run().number("loo") / expected, 1, 1e-3);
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
