// The choice of a penalty, on the data that mislead it.
#include <gtest/gtest.h>

#include "infer/simulation.hpp"

using namespace simulation;

namespace {

MatrixXd slopes_along(Fit& path, Eigen::Index columns) {
  const Numbers slopes = path.vector("path_coefficients");
  return MatrixXd::Map(slopes.data(), columns, std::ssize(slopes) / columns);
}

TEST(Tuning, FindsTheSignalBesideOneLargeEntry) {
  for (int seed = 0; seed < 20; ++seed) {
    const Data noise({"square", 500, 20, "one large entry"}, seed);
    const VectorXd y = noise.y - noise.x * noise.truth + noise.x.leftCols(5).rowwise().sum();
    const VectorXd slopes = vector(run_path(fit_of(noise.x, y)).vector("coefficients"));
    EXPECT_LT((slopes.head(5).array() - 1).abs().maxCoeff(), 0.3) << seed;
  }
}

// The share of the attainable gain that the choice loses on new rows.
double regret(const Data& data, int rows, const char* validation) {
  Fit fit = fit_of(data.x.topRows(rows), data.y.head(rows)).set("loss", data.loss.c_str()).set("threads", 1);
  run_path(fit.set("validation", validation).set("path_length", 12).set("path_stop", 0));
  const Eigen::ArrayXd y = data.y.tail(data.y.size() - rows);
  const MatrixXd z = (data.x.bottomRows(y.size()) * slopes_along(fit, data.x.cols())).rowwise() +
                     vector(fit.vector("path_intercept")).transpose();
  const VectorXd risks = VectorXd::NullaryExpr(z.cols(), [&](Eigen::Index k) {
    if (data.loss == "hinge") return (1 + (1 - 2 * y) * z.col(k).array()).max(0).mean();
    return (y - z.col(k).array()).abs().pow(data.loss == "square" ? 2 : 1).mean();
  });
  return (risks[static_cast<int>(fit.number("path_best"))] - risks.minCoeff()) / (risks[0] - risks.minCoeff());
}

TEST(Tuning, HasNoMoreRegretThanTenFolds) {
  for (const char* loss : {"square", "huber", "quantile", "hinge"}) {
    Numbers behind;
    for (const char* design : {"skewed", "sparse", "collinear", "one large entry"}) {
      for (int seed = 0; seed < 3; ++seed) {
        const Data data({loss, 1200, 12, design}, seed);
        behind.push_back(regret(data, 200, "auto") - regret(data, 200, "folds"));
      }
    }
    const Eigen::ArrayXd all = vector(behind);
    const double error = std::sqrt((all - all.mean()).square().mean() / (all.size() - 1.0));
    EXPECT_LE(all.mean(), 0.005 + 2 * error) << loss;
  }
}

TEST(Tuning, ChoosesTheSameElasticNetInAnyUnits) {
  for (const char* loss : {"square", "huber", "quantile"}) {
    const Data data({loss, 61, 100, "skewed", "normal", 0.05}, 1);
    const auto slopes = [&](double unit) -> VectorXd {
      Fit fit = fit_of(data.x, unit * data.y).set("loss", loss).set("alpha", 0.5).set("path_length", 20);
      return vector(run_path(fit).vector("coefficients")) / unit;
    };
    const VectorXd expected = slopes(1);
    ASSERT_GT(expected.norm(), 0);
    for (const double unit : {1e-4, 100.0}) EXPECT_TRUE(slopes(unit).isApprox(expected, 1e-2)) << loss << ' ' << unit;
  }
}

TEST(Tuning, ExtendsTheGridWithoutStartingAgain) {
  Fit fit = Data({"square", 80, 160, "gaussian", "normal", 0.03, 1000}, 2).fit();
  int64_t calls = 0;
  const auto count = [](void* total, int64_t, double, double) { return ++*static_cast<int64_t*>(total), 0; };
  run_path(fit.check(glmamp_fit_set_progress(fit.get(), count, &calls)));
  const Numbers lambda = fit.vector("path_lambda");
  ASSERT_GT(lambda.size(), 100);
  EXPECT_EQ(calls, std::ssize(lambda));
  EXPECT_NEAR(lambda[100] / lambda[99], lambda[1] / lambda[0], 1e-12);
}

TEST(Tuning, StopsEarlyWithFolds) {
  Fit fit = run_path(Data({"square", 300, 900, "0/1/2", "normal", 0.005, 1}, 3).fit().set("validation", "folds"));
  EXPECT_LE(fit.vector("path_loo").size(), 70);
}

TEST(Tuning, GivesNoRiskToAPointThatHasNotConverged) {
  Fit fit = run_path(Data({"logistic", 300, 20}, 4).fit().set("max_iterations", 1).set("path_length", 10));
  const Numbers outcomes = fit.vector("path_outcome");
  ASSERT_EQ(outcomes.back(), GLMAMP_ITERATION_LIMIT);
  for (std::size_t k = 0; k < outcomes.size(); ++k)
    EXPECT_TRUE(outcomes[k] == int{GLMAMP_CONVERGED} || std::isnan(fit.vector("path_loo")[k])) << k;
  EXPECT_EQ(outcomes[static_cast<int>(fit.number("path_best"))], GLMAMP_CONVERGED);
  EXPECT_TRUE(fit.text("path_loo_note").contains("did not converge"));
}

// Only rows 9 and 10 keep the classes from being separable.
TEST(Tuning, ReportsAFoldWithoutASolution) {
  const VectorXd x = VectorXd::LinSpaced(20, 0, 19);
  VectorXd y = (x.array() > 9.5).cast<double>();
  std::swap(y[9], y[10]);
  const Numbers labels = list(VectorXd::NullaryExpr(20, [](int i) { return i % 4; }));
  Fit fit = run_path(fit_of(x, y).set("loss", "logistic").set("folds", labels).set("path_l2", Numbers{1, 0}));
  EXPECT_EQ(fit.outcome(), GLMAMP_CONVERGED);
  EXPECT_GT(fit.vector("path_loo")[0], 0);
  EXPECT_TRUE(std::isnan(fit.vector("path_loo")[1]));
  EXPECT_TRUE(fit.text("path_loo_note").contains("at 1 of the 2 points"));
}

TEST(Tuning, ReportsAFoldThatHoldsAllOfAClass) {
  const VectorXd x = VectorXd::LinSpaced(20, 0, 19);
  const Numbers labels = list(VectorXd::NullaryExpr(20, [](int i) { return i / 5; }));
  Fit fit = fit_of(x, (x.array() < 3).cast<double>()).set("loss", "logistic").set("folds", labels).set("l2", 1).run();
  EXPECT_TRUE(fit.text("loo_note").contains("leaves out 5 of the rows"));
  EXPECT_TRUE(std::isnan(fit.vector("loo_predictions")[4]));
  EXPECT_GT(fit.number("loo"), 0);
}

TEST(Tuning, ByOneStandardErrorIsNotThrownByAnOutlier) {
  for (const auto& [loss, outlier] : {std::pair("huber", 100.0), std::pair("quantile", 1e4)}) {
    const Data noise({"square", 100, 10}, 5);
    VectorXd y = noise.y - noise.x * noise.truth + 2 * noise.x.col(0) - noise.x.col(1);
    y[0] = outlier;
    Fit fit = run_path(fit_of(noise.x, y).set("loss", loss));
    const VectorXd slopes = slopes_along(fit, 10).col(static_cast<int>(fit.number("path_one_se")));
    EXPECT_GT(slopes[0], 1) << loss;
    EXPECT_LT(slopes[1], 0) << loss;
  }
}

// Each fold's predictors come from a single fit without it.
TEST(Tuning, MeasuresAreThoseOfTheirDefinitions) {
  for (const char* loss : {"square", "logistic", "poisson"}) {
    SCOPED_TRACE(loss);
    const Data data({loss, 90, 3, "0/1/2"}, 6);
    const Eigen::ArrayXd y = data.y;
    const VectorXd labels = VectorXd::NullaryExpr(90, [](int i) { return i % 3; });
    Eigen::ArrayXd means(90);
    for (int fold = 0; fold < 3; ++fold) {
      const auto held_out = labels.array() == fold;
      Fit fit = data.fit().set("weights", list((!held_out).cast<double>())).set("l2", 2).set("tol", 1e-12).run();
      means = held_out.select(vector(fit.vector("fitted")), means);
    }
    Fit path = data.fit().set("folds", list(labels)).set("path_l2", Numbers{3}).set("tol", 1e-12);
    const auto measure = [&](const char* name) {
      return run_path(path.set("measure", name)).vector("path_measure")[0];
    };
    EXPECT_NEAR(measure("absolute_error"), (y - means).abs().mean(), 1e-5);
    const double deviance = data.loss == "square"    ? (y - means).square().mean()
                            : data.loss == "poisson" ? 2 * (y * (y.max(1e-300) / means).log() - y + means).mean()
                                                     : -2 * (1 - (y - means).abs()).log().mean();
    EXPECT_NEAR(measure("deviance"), deviance, 1e-5);
    if (data.loss != "logistic") continue;
    Eigen::Array3d right = Eigen::Array3d::Zero(), pairs = right;
    for (int i = 0; i < 90; ++i) {
      for (int j = i % 3; j < 90; j += 3) {
        if (y[i] <= y[j]) continue;
        ++pairs[i % 3];
        right[i % 3] += means[i] > means[j] ? 1 : means[i] == means[j] ? 0.5 : 0;
      }
    }
    EXPECT_NEAR(measure("auc"), (right / pairs).mean(), 1e-12);
  }
}

TEST(Tuning, KeepsThePathOfTheBestAlpha) {
  for (const auto& [density, alpha] : {std::pair(0.02, 1.0), std::pair(1.0, 0.0)}) {
    const Data data({"square", 100, 150, "gaussian", "normal", density}, 7);
    Fit fit = run_path(data.fit().set("path_alpha", Numbers{0, 1}).set("fold_count", 5));
    EXPECT_EQ(fit.vector("path_alpha")[0], alpha);
    EXPECT_EQ(fit.text("path_loo_method"), "folds");
    Fit alone = run_path(data.fit().set("alpha", alpha).set("validation", "folds").set("fold_count", 5));
    EXPECT_NEAR(std::ranges::min(fit.vector("path_loo")) / std::ranges::min(alone.vector("path_loo")), 1, 1e-3);
  }
}

}  // namespace
