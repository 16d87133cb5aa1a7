#include <gtest/gtest.h>

#include "infer/simulation.hpp"

using namespace simulation;

namespace {

TEST(Path, EachPointIsTheSingleFit) {
  for (const char* loss : {"square", "huber", "logcosh", "absolute", "quantile", "logistic", "hinge", "poisson"}) {
    SCOPED_TRACE(loss);
    const Data data({loss, 120, 30, "correlated"}, 1);
    Fit path = run_path(data.fit_at_unit_scale().set("alpha", 0.8).set("path_length", 12).set("path_stop", 0));
    ASSERT_EQ(path.outcome(), GLMAMP_CONVERGED);
    const Numbers lambda = path.vector("path_lambda");
    ASSERT_EQ(lambda.size(), 12);
    EXPECT_EQ(path.vector("path_nonzero")[0], 0);
    EXPECT_GT(path.vector("path_nonzero")[1], 0);
    for (int k = 0; k < 12; ++k) {
      const double single = data.fit_at_unit_scale()
                                .set("lambda", lambda[k])
                                .set("alpha", path.vector("path_alpha")[k])
                                .run()
                                .number("objective");
      EXPECT_NEAR(path.vector("path_objective")[k], single, 2e-6 * std::abs(single));
    }
  }
}

TEST(Path, KeepsTheCallersOrderAndSelectsAPoint) {
  Fit fit = fit_of(MatrixXd{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}, VectorXd{{5.75, 4.25, 1.25, 0.75}});
  run_path(fit.set("path_l1", Numbers{1, 20, 0}));
  EXPECT_TRUE(vector(fit.vector("path_coefficients")).isApprox(VectorXd{{1.75, 0.25, 0, 0, 2, 0.5}}, 1e-6));
  EXPECT_EQ(fit.number("path_best"), 2);
  fit.check(glmamp_fit_select(fit.get(), 0));
  EXPECT_NEAR(fit.vector("linear_predictor")[0], 5, 1e-6);
  EXPECT_EQ(fit.number("l1"), 1);
  EXPECT_NEAR(fit.number("loo"), fit.vector("path_loo")[0], 1e-6);
  EXPECT_EQ(glmamp_fit_select(fit.get(), 3), GLMAMP_INVALID_ARGUMENT);
  EXPECT_NEAR(fit.run().vector("coefficients")[0], 2, 1e-6);
  EXPECT_EQ(glmamp_fit_select(fit.get(), 0), GLMAMP_INVALID_STATE);
}

TEST(Path, OfAConstantResponseIsOnePoint) {
  for (const char* loss : {"square", "huber", "quantile", "poisson"}) {
    Fit fit = run_path(fit_of(Data({loss, 30, 5}, 2).x, VectorXd::Constant(30, 4)).set("loss", loss));
    EXPECT_EQ(fit.vector("path_coefficients"), Numbers(5, 0)) << loss;
    EXPECT_NEAR(fit.vector("fitted")[0], 4, 1e-9);
  }
}

TEST(Path, KeepsItsFinishedPointsWhenCancelled) {
  Fit fit = Data({"square", 2000, 20}, 3).fit().set("validation", "loo");
  const auto stop = [](void*, int64_t point, double, double) { return point == 7 ? 1 : 0; };
  run_path(fit.check(glmamp_fit_set_progress(fit.get(), stop, nullptr)));
  EXPECT_EQ(fit.outcome(), GLMAMP_CANCELLED);
  EXPECT_EQ(fit.vector("path_loo").size(), 7);
  glmamp_fit_cancel(fit.get());
  EXPECT_THROW(fit.number("loo"), support::Failure);
  EXPECT_NEAR(fit.number("loo"), fit.vector("path_loo")[6], 1e-5);
}

TEST(Path, OfHubersLossStartsAtZeroWithAnEstimatedScale) {
  for (int seed = 0; seed < 40; ++seed) {
    Fit fit = run_path(Data({"huber", 47, 15, "correlated", "t3"}, seed).fit().set("validation", "none"));
    EXPECT_EQ(fit.vector("path_nonzero")[0], 0) << seed;
    EXPECT_GT(fit.vector("path_nonzero")[1], 0) << seed;
  }
}

// A fit with a kink can stay the same from one penalty to the next, long before the best.
TEST(Path, OfAQuantileGoesOnPastAVertex) {
  for (int seed = 0; seed < 10; ++seed) {
    const Numbers risks = run_path(Data({"quantile", 60, 10}, seed).fit()).vector("path_loo");
    EXPECT_LT(std::ranges::min(risks), 0.8 * risks[0]) << seed;
  }
}

TEST(Path, ChoosesByThePresentMeasure) {
  Fit fit = run_path(Data({"logistic", 150, 30}, 4).fit());
  const auto least = [&](const char* name) {
    const Numbers risks = fit.vector(name);
    return std::ranges::min_element(risks) - risks.begin();
  };
  ASSERT_NE(least("path_loo"), least("path_misclassification"));
  EXPECT_EQ(fit.number("path_best"), least("path_loo"));
  EXPECT_EQ(fit.set("measure", "misclassification").number("path_best"), least("path_misclassification"));
}

TEST(Path, RefusesTheRisksOfAnotherValidation) {
  const Numbers labels = list(VectorXd::NullaryExpr(60, [](int i) { return i % 3; }));
  for (const auto& change : std::vector<std::function<void(Fit&)>>{[](Fit& fit) { fit.set("validation", "folds"); },
                                                                   [](Fit& fit) { fit.set("fold_count", 5); },
                                                                   [&](Fit& fit) { fit.set("folds", labels); }}) {
    Fit fit = run_path(Data({"square", 60, 10}, 5).fit());
    const Numbers coefficients = fit.vector("path_coefficients");
    EXPECT_NO_THROW(fit.set("validation", "auto").number("path_best"));
    change(fit);
    EXPECT_THROW(fit.vector("path_loo"), support::Failure);
    EXPECT_THROW(fit.number("path_best"), support::Failure);
    EXPECT_EQ(fit.vector("path_coefficients"), coefficients);
    EXPECT_NO_THROW(run_path(fit).number("path_best"));
  }
}

// On standard normal columns, the error on new rows is the squared distance from the truth plus the noise.
TEST(Path, ChoosesWellWhenTheNoiseIsLowAndTheSupportNearsTheRows) {
  for (const auto& [rows, columns, density] :
       {std::tuple(80, 160, 0.05), std::tuple(80, 160, 0.14), std::tuple(60, 54, 1.0), std::tuple(400, 800, 0.17)}) {
    const Data data({"square", rows, columns, "gaussian", "normal", density, 100}, 6);
    const auto error = [&](const VectorXd& slopes) { return 1 + (slopes - data.truth).squaredNorm(); };
    Fit all = run_path(data.fit().set("validation", "none").set("path_ratio", 1e-5).set("path_length", 30));
    const Numbers slopes = all.vector("path_coefficients");
    double best = error(VectorXd::Zero(columns));
    for (std::size_t k = 0; k < slopes.size(); k += columns)
      best = std::min(best, error(VectorXd::Map(&slopes[k], columns)));
    EXPECT_LT(best, 100) << rows << " x " << columns;
    EXPECT_LT(error(vector(run_path(data.fit()).vector("coefficients"))), 2 * best) << rows << " x " << columns;
  }
}

}  // namespace
