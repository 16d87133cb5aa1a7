// Inference on nearly collinear columns, and on fits that leave no noise.
#include <gtest/gtest.h>

#include <Eigen/QR>

#include "infer/simulation.hpp"

namespace simulation {
namespace {

TEST(Degenerate, NearlyCollinearColumnsHaveTheErrorsAndLeveragesOfQr) {
  for (const double difference : {1e-4, 1e-6, 1e-8}) {
    Data data({"square", 200, 5}, 1);
    data.x.col(4) = data.x.col(0) + difference * data.x.col(4);
    MatrixXd with_constant(200, 6);
    with_constant << VectorXd::Ones(200), data.x;
    const Eigen::HouseholderQR<MatrixXd> qr(with_constant);
    const MatrixXd q = qr.householderQ() * MatrixXd::Identity(200, 6);
    const MatrixXd inverse = qr.matrixQR().topRows(6).triangularView<Eigen::Upper>().solve(MatrixXd::Identity(6, 6));
    const VectorXd residuals = data.y - q * (q.transpose() * data.y);
    const VectorXd errors = inverse.rowwise().norm() * residuals.norm() / std::sqrt(194);
    const double risk = (residuals.array() / (1 - q.rowwise().squaredNorm().array())).square().mean() / 2;

    Fit fit = data.fit().run();
    EXPECT_LT((vector(fit.vector("standard_errors")).array() / errors.array() - 1).abs().maxCoeff(), 1e-6);
    EXPECT_NEAR(fit.number("loo") / risk, 1, 1e-6);

    // An exact copy of another column takes only that one's errors with it.
    MatrixXd wider(200, 6);
    wider << data.x, data.x.col(2);
    const Numbers beside_copy = fit_of(wider, data.y).run().vector("standard_errors");
    for (const int j : {0, 1, 2, 4, 5}) EXPECT_NEAR(beside_copy[j] / errors[j], 1, 1e-4) << difference << " " << j;
    EXPECT_TRUE(std::isnan(beside_copy[3]) && std::isnan(beside_copy[6]));
  }
}

TEST(Degenerate, TheRoundingOfADerivedColumnIsNotFitted) {
  for (const char* loss : {"square", "huber", "logistic"}) {
    for (const double mean : {0.0, 2e3, 1e6, 1.7e9}) {
      SCOPED_TRACE(testing::Message() << loss << " " << mean);
      Data data({loss, 200, 3}, 3);
      data.x.col(0).array() += mean;
      Fit plain = data.fit().run();
      MatrixXd wider(200, 4);
      wider << data.x.leftCols(2), data.x.col(0) + data.x.col(1), data.x.col(2);
      Fit fit = data.fit().give(design_of(wider)).run();
      const Numbers slopes = fit.vector("coefficients");
      for (int j = 0; j < 3; ++j) EXPECT_NEAR(slopes[j + j / 2], plain.vector("coefficients")[j], 1e-6);
      EXPECT_EQ(slopes[2], 0);
      EXPECT_NE(fit.vector("null_direction").at(3), 0);
      const Numbers errors = fit.vector("standard_errors");
      EXPECT_TRUE(std::isnan(errors[1]) && std::isnan(errors[2]) && std::isnan(errors[3]));
      EXPECT_NEAR(errors[4] / plain.vector("standard_errors")[3], 1, 1e-3);
    }
  }
}

// Between the two rows, their pulls cancel.
TEST(Degenerate, ALevelOfTwoDistantRowsHasNoHuberCoefficient) {
  Data data({"huber", 60, 3}, 4);
  data.x.col(2) = VectorXd::Unit(60, 0) + VectorXd::Unit(60, 1);
  data.y[0] += 100;
  Fit fit = data.fit().run();
  EXPECT_EQ(list((vector(fit.vector("null_direction")).array() != 0).cast<double>()), (Numbers{0, 0, 0, 1}));
  EXPECT_EQ(list(vector(fit.vector("p_values")).array().isNaN().cast<double>()), (Numbers{0, 0, 0, 1}));
}

TEST(Degenerate, ARowWithoutWeightChangesNoRisk) {
  for (const char* loss : {"huber", "absolute"}) {
    Data data({loss, 40, 3}, 5);
    const double expected =
        data.fit().give(design_of(data.x.bottomRows(39))).respond(list(data.y.tail(39))).run().number("loo");
    data.x(0, 0) = 1e6;
    Fit fit = data.fit().set("weights", list(1 - VectorXd::Unit(40, 0).array())).run();
    EXPECT_NEAR(fit.number("loo") / expected, 1, 1e-4) << loss;
  }
}

TEST(Degenerate, AnExactFitHasNoTests) {
  const MatrixXd x = VectorXd::LinSpaced(7, 1, 7);
  const auto expect_exact = [&](const char* loss, const VectorXd& y) {
    Fit fit = fit_of(x, y).set("loss", loss).run();
    EXPECT_TRUE(vector(fit.vector("p_values")).array().isNaN().all()) << loss;
    EXPECT_TRUE(fit.text("inference_note").contains("exact")) << loss;
  };
  for (const char* loss : {"huber", "absolute", "quantile"}) {
    expect_exact(loss, VectorXd{{3, 5, 7, 509, 11, 13, 15}});
    expect_exact(loss, VectorXd{{3, -50, 7, 509, 11, 13, 15}});
  }
  expect_exact("square", 0.1 * x.array() + 0.7);
  expect_exact("poisson", VectorXd{{2, 4, 8, 16, 32, 64, 128}});
}

TEST(Degenerate, HowFarAnOutlierLiesChangesNoTest) {
  for (const char* loss : {"huber", "absolute"}) {
    Data data({loss, 200, 4}, 2);
    const auto tests = [&](double outlier) {
      data.y[0] = outlier;
      Fit fit = data.fit().set("tested", Numbers{1, 0, 0, 0}).run();
      return VectorXd{{fit.vector("statistics")[1], fit.number("lr_statistic")}};
    };
    const VectorXd expected = tests(100);
    EXPECT_LT((tests(1e15) - expected).norm(), 1e-6 * expected.norm()) << loss;
  }
}

}  // namespace
}  // namespace simulation
