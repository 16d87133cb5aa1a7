#include <gtest/gtest.h>

#include <Eigen/LU>

#include "infer/simulation.hpp"

using namespace simulation;

namespace {

const MatrixXd balanced{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
const VectorXd balanced_y{{5.75, 4.25, 1.25, 0.75}};

MatrixXd with_intercept(const MatrixXd& x) {
  MatrixXd all(x.rows(), x.cols() + 1);
  all << VectorXd::Ones(x.rows()), x;
  return all;
}

VectorXd root_inverse_diagonal(const MatrixXd& x, const VectorXd& weights) {
  const MatrixXd all = with_intercept(x);
  return (all.transpose() * weights.asDiagonal() * all).inverse().diagonal().cwiseSqrt();
}

void expect_close(const Numbers& actual, const VectorXd& expected, double relative) {
  ASSERT_EQ(std::ssize(actual), expected.size());
  for (int j = 0; j < expected.size(); ++j) EXPECT_NEAR(actual[j] / expected[j], 1, relative) << "term " << j;
}

void expect_withheld(Fit fit, const char* reason) {
  EXPECT_TRUE(vector(fit.run().vector("p_values")).array().isNaN().all());
  EXPECT_NE(fit.text("inference_note").find(reason), std::string::npos) << fit.text("inference_note");
}

TEST(Intervals, AreStudentsForLeastSquares) {
  Fit fit = fit_of(balanced, balanced_y).run();
  expect_close(fit.vector("standard_errors"), VectorXd::Constant(3, 0.25), 1e-9);
  // With one degree of freedom the statistic is Cauchy.
  EXPECT_NEAR(fit.vector("p_values")[2], 1 - 2 * std::atan(2) / std::numbers::pi, 1e-9);
  EXPECT_NEAR(fit.set("level", 0.5).vector("interval_upper")[1], 2.25, 1e-9);
  EXPECT_EQ(fit.text("inference_note"), "");
  EXPECT_NEAR(fit.set("tested", Numbers{0, 1}).number("lr_statistic"), 4, 1e-8);
  EXPECT_NEAR(fit.number("lr_p_value"), fit.vector("p_values")[2], 1e-9);
}

TEST(Intervals, TakeLeastSquaresWeightsAsPrecisions) {
  const Data data({"square", 60, 7, "0/1/2"}, 1);
  const VectorXd weights = VectorXd::NullaryExpr(60, [](int i) { return i % 4; });
  Fit fit = data.fit().set("weights", list(weights)).run();
  const double variance = weights.dot((data.y - vector(fit.vector("fitted"))).cwiseAbs2()) / (45 - 8);
  expect_close(fit.vector("standard_errors"), std::sqrt(variance) * root_inverse_diagonal(data.x, weights), 1e-7);
}

TEST(Intervals, TakeCountsAsRepeatedRows) {
  for (const char* loss : {"logistic", "poisson", "huber", "logcosh", "absolute", "quantile"}) {
    SCOPED_TRACE(loss);
    const Data data({loss, 200, 5}, 2);
    Numbers weights(200, 1);
    std::fill_n(weights.begin(), 80, 2);
    std::vector<int> rows(280);
    for (int i = 0; i < 280; ++i) rows[i] = i % 200;
    Fit weighted = data.fit().set("weights", weights).set("weight_type", "counts").set("tol", 1e-12).run();
    Fit repeated =
        data.fit().give(design_of(data.x(rows, Eigen::all))).respond(list(data.y(rows))).set("tol", 1e-12).run();
    for (const char* inference : {"corrected", "classical"}) {
      for (const char* name : {"standard_errors", "statistics"}) {
        expect_close(weighted.set("inference", inference).vector(name),
                     vector(repeated.set("inference", inference).vector(name)), 1e-5);
      }
      EXPECT_NEAR(1 / weighted.number("reference_df"), 1 / repeated.number("reference_df"), 1e-6);
    }
  }
}

TEST(Intervals, TakeFractionalPoissonWeightsAsExposures) {
  Data data({"poisson", 40000, 4}, 11);
  const VectorXd exposures = VectorXd::LinSpaced(40000, 0.2, 1);
  // Thinning a Poisson count gives one with less exposure.
  std::mt19937_64 generator(data.y.size());
  for (int i = 0; i < 40000; ++i)
    data.y[i] = std::binomial_distribution(static_cast<int>(data.y[i]), exposures[i])(generator);
  Fit rates =
      fit_of(data.x, data.y.cwiseQuotient(exposures)).set("loss", "poisson").set("weights", list(exposures)).run();
  Fit counts = data.fit().set("offset", list(exposures.array().log())).run();
  expect_close(rates.vector("standard_errors"), vector(counts.vector("standard_errors")), 0.01);
}

// Such weights add variance that the inverse Hessian misses.
TEST(Intervals, TakeOtherFractionalWeightsAsImportance) {
  const Numbers weights = list(VectorXd::NullaryExpr(600, [](int i) { return i % 3 == 0 ? 0.9 : 0.1; }));
  for (const char* loss : {"logistic", "huber", "logcosh", "quantile"}) {
    SCOPED_TRACE(loss);
    const Study study({loss, 600, 12, "correlated", "t3", 0.5, 1}, 600, [&](Fit& fit) { fit.set("weights", weights); });
    EXPECT_NEAR(study.corrected.coverage(), 95, 1.5);
    EXPECT_NEAR(study.corrected.size(), 5, 1);
  }
}

// Brownlee's stack loss data, and the summary of MASS::rlm(stack.loss ~ ., stackloss, acc = 1e-12, maxit = 500).
TEST(Intervals, AreClassicallyThoseOfRlm) {
  const MatrixXd columns{{80, 80, 75, 62, 62, 62, 62, 62, 58, 58, 58, 58, 58, 58, 50, 50, 50, 50, 50, 56, 70},
                         {27, 27, 25, 24, 22, 23, 24, 24, 23, 18, 18, 17, 18, 19, 18, 18, 19, 19, 20, 20, 20},
                         {89, 88, 90, 87, 87, 87, 93, 93, 87, 80, 89, 88, 82, 93, 89, 86, 72, 79, 80, 82, 91}};
  const VectorXd y{{42, 37, 37, 28, 18, 18, 19, 20, 15, 14, 14, 13, 11, 12, 8, 7, 8, 8, 9, 15, 15}};
  Fit fit = fit_of(columns.transpose(), y).set("loss", "huber").set("inference", "classical").set("tol", 1e-12).run();
  expect_close(fit.vector("standard_errors"), VectorXd{{9.806872, 0.111175, 0.3033934, 0.1288463}}, 1e-5);
}

TEST(Intervals, TendToThoseOfRlm) {
  for (const auto& [rows, relative] : {std::pair(200, 0.01), std::pair(20000, 1e-4)}) {
    Fit fit = Data({"huber", rows, 4, "0/1/2", "t3"}, 12).fit().run();
    const Numbers corrected = fit.vector("standard_errors");
    expect_close(corrected, vector(fit.set("inference", "classical").vector("standard_errors")), relative);
  }
}

TEST(Intervals, TendToTheClassicalOnesWithDummyVariablesAndExtremeRows) {
  for (const std::string loss : {"logistic", "poisson", "huber", "absolute"}) {
    SCOPED_TRACE(loss);
    Data data({loss, 20000, 4, "0/1/2"}, 3);
    for (int i = 0; i < 20000; ++i) data.x(i, 3) = i % 100 == 0 ? 1 : 0;
    if (loss == "logistic") data.x.row(1) = (2 * data.y[1] - 1) * 1e4 * data.truth.transpose();
    Fit fit = data.fit().run();
    const Numbers errors = fit.vector("standard_errors");
    const VectorXd shifts = vector(fit.vector("estimates")) - vector(fit.estimates());
    EXPECT_LT(shifts.cwiseQuotient(vector(errors)).cwiseAbs().maxCoeff(), 0.1);
    if (loss != "poisson")
      expect_close(errors, vector(fit.set("inference", "classical").vector("standard_errors")), 0.02);
  }
}

TEST(Intervals, AreClassicallyThoseOfFishersInformation) {
  for (const std::string loss : {"logistic", "poisson"}) {
    const Data data({loss, 300, 10, "correlated"}, 4);
    Fit fit = data.fit().set("inference", "classical").set("tol", 1e-12).run();
    const Eigen::ArrayXd mean = vector(fit.vector("fitted"));
    expect_close(fit.vector("standard_errors"),
                 root_inverse_diagonal(data.x, loss == "poisson" ? mean : mean * (1 - mean)), 1e-5);
  }
}

TEST(Intervals, LeaveOutDeadAndCollinearColumnsOnly) {
  const Data data({"square", 50, 3}, 5);
  MatrixXd x(50, 6);
  x << data.x, VectorXd::Constant(50, 7), VectorXd::Zero(50), data.x.col(1) - 2 * data.x.col(2);
  Fit fit = fit_of(x, data.y).run();
  const Numbers errors = fit.vector("standard_errors");
  EXPECT_NEAR(errors[1] / data.fit().run().vector("standard_errors")[1], 1, 1e-6);
  EXPECT_TRUE(vector(errors).tail(5).array().isNaN().all());
  EXPECT_EQ(fit.number("reference_df"), 46);
  EXPECT_EQ(fit.set("tested", Numbers{0, 1, 0, 1, 0, 1}).number("lr_df"), 1);
}

TEST(Intervals, AreWithheldWithAReason) {
  for (const MatrixXd& x : {MatrixXd{{-1}, {-1}, {1}, {1}}, MatrixXd{{-1}, {0}, {0}, {1}}})
    expect_withheld(fit_of(x, VectorXd{{0, 0, 1, 1}}).set("loss", "logistic"), "no finite solution");
  expect_withheld(Data({"square", 200, 400, "correlated"}, 6).fit().set("lambda", 0.2), "columns are correlated");
  expect_withheld(Data({"square", 20, 40}, 6).fit(), "no more rows");
  expect_withheld(Data({"hinge", 100, 4}, 6).fit().set("l2", 1), "hinge");
  expect_withheld(fit_of(balanced, balanced_y).set("upper", 1), "bound");
  expect_withheld(Data({"logistic", 200, 20}, 6).fit().set("max_iterations", 1), "not converged");
  expect_withheld(Data({"square", 200, 50}, 6).fit().set("memory_limit", 1e4), "memory_limit");
}

TEST(Intervals, OfATallPenalisedFitAreThoseWithoutThePenalty) {
  const Data data({"square", 100, 20, "correlated"}, 7);
  expect_close(data.fit().set("lambda", 0.3).run().vector("interval_upper"),
               vector(data.fit().run().vector("interval_upper")), 1e-4);
}

TEST(Intervals, OfAStoredFitAreTheSame) {
  for (const char* loss : {"huber", "absolute", "logistic"}) {
    const Data data({loss, 400, 30}, 8);
    Fit fit = data.fit().run();
    Fit stored = data.fit().set("start", fit.vector("coefficients")).set("start_intercept", fit.number("intercept"));
    if (data.loss == "huber") stored.set("scale", fit.number("scale"));
    expect_close(stored.run().vector("standard_errors"), vector(fit.vector("standard_errors")), 1e-5);
  }
}

// Uniform residuals of width n have the standard error sqrt(tau (1 - tau) n).
TEST(Intervals, OfAQuantileNeedMemoryLinearInTheRows) {
  constexpr int half = 200001;
  const MatrixXd x = VectorXd::NullaryExpr(2 * half, [](int i) { return i < half ? 0 : 1; });
  const VectorXd y = VectorXd::NullaryExpr(2 * half, [](int i) { return i < half ? i : i - half + 10; });
  Fit fit = fit_of(x, y).set("loss", "quantile").set("tau", 0.8).run();
  expect_close(fit.vector("standard_errors"), std::sqrt(0.16 * half) * VectorXd{{1, std::sqrt(2)}}, 0.01);
}

// Before rounding, a median's standard errors are those of least squares times sqrt(pi / 2).
TEST(Intervals, OfAMedianKeepTheirSizeWhenTheResponseIsRounded) {
  const Data data({"absolute", 500, 3, "0/1/2"}, 13);
  const VectorXd y = (data.y - data.x * data.truth).array().round();
  const double expected = std::sqrt(std::numbers::pi / 2) * fit_of(data.x, y).run().vector("standard_errors")[1];
  EXPECT_NEAR(std::log2(fit_of(data.x, y).set("loss", "absolute").run().vector("standard_errors")[1] / expected), 0, 1);
}

TEST(Effective, OfLeastSquaresHaveClosedForms) {
  const Data data({"square", 100, 39}, 9);
  Fit fit = data.fit().set("tol", 1e-12).run();
  const double variance = 2 * fit.number("objective") / 60;
  EXPECT_NEAR(fit.number("degrees_of_freedom"), 40, 1e-6);
  EXPECT_NEAR(fit.number("b"), 40.0 / 60, 1e-6);
  EXPECT_NEAR(fit.number("extra_variance"), variance * 40 / 60, 1e-6);
  EXPECT_NEAR(std::pow(fit.number("effective_noise"), 2), variance * 100 / 60, 1e-6);
  const Numbers lasso = fit.set("lambda", 0.3).run().vector("coefficients");
  EXPECT_NEAR(fit.number("degrees_of_freedom"), 1 + (vector(lasso).array() != 0).count(), 1e-4);
}

TEST(Outliers, AreTheShiftsOfTheDualLasso) {
  const Data data({"huber", 80, 5, "gaussian", "cauchy"}, 10);
  MatrixXd x(80, 85);
  x << data.x, MatrixXd::Identity(80, 80);
  Numbers factors(85, 1);
  std::fill_n(factors.begin(), 5, 0);
  Fit lasso = fit_of(x, data.y).set("l1", 1.345).set("penalty_factor", factors).set("tol", 1e-13).run();
  const VectorXd shifts = vector(data.fit().set("scale", 1).run().vector("outliers"));
  EXPECT_GT((shifts.array() != 0).count(), 10);
  EXPECT_LT((shifts - vector(lasso.vector("coefficients")).tail(80)).cwiseAbs().maxCoeff(), 1e-4);
}

}  // namespace
