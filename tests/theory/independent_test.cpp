// Settings outside the reference tables, against closed forms and against the fixed-point equations of a Gaussian
// design, evaluated here by plain quadrature.
#include "theory/handles.hpp"

namespace {

using namespace support;
using Function = std::function<double(double)>;

// E f(Z) for a smooth f, by the trapezoid rule.
double normal_mean(const Function& f, int half_count = 90) {
  const double step = 9.0 / half_count;
  double sum = 0;
  for (int j = -half_count; j <= half_count; ++j) sum += step * normal_density(j * step) * f(j * step);
  return sum;
}

// Solves z + b score(z) = h by bisection.
double prox(const Function& score, double h, double b) {
  double low = h - 200;
  double high = h + 200;
  for (int k = 0; k < 56; ++k) {
    const double middle = (low + high) / 2;
    (middle + b * score(middle) < h ? low : high) = middle;
  }
  return low;
}

// With a ridge penalty, stationarity ties the estimate's moments to those of the scores at the fitted predictors.
// `over_responses` averages a function of the response, given the true predictor.
void check_ridge(const Settings& settings, const Pair& score,
                 const std::function<double(double, const Function&)>& over_responses, int half_count) {
  Evolution theory(settings);
  ASSERT_EQ(theory.run().outcome(), GLMAMP_CONVERGED);
  const double ratio = theory["ratio"];
  const double b = theory["chi_x"] / ratio;
  const double gain = theory["m_x"] / theory["rho_x"];
  const double blur = (theory["q_x"] - gain * theory["m_x"]) / ratio;
  const double sd = std::sqrt(theory["rho_z"]);
  const auto mean = [&](const std::function<double(double, double, double)>& f) {
    return normal_mean(
        [&](double t) {
          return over_responses(sd * t, [&](double y) {
            return normal_mean(
                [&](double xi) {
                  const double h = gain * sd * t + std::sqrt(blur) * xi;
                  return f(sd * t, xi, (h - prox([&](double z) { return score(y, z); }, h, b)) / b);
                },
                half_count);
          });
        },
        half_count);
  };
  const double l2 = theory["l2"];
  const double curvature = mean([](double, double xi, double s) { return xi * s; }) / std::sqrt(blur);
  EXPECT_TRUE(close(theory["chi_x"] * (curvature + l2), 1));
  EXPECT_TRUE(close(-ratio * mean([](double z, double, double s) { return z * s; }), l2 * theory["m_x"]));
  EXPECT_TRUE(
      close(mean([](double, double, double s) { return s * s; }) * theory["chi_x"] * theory["chi_x"], blur * ratio));
}

TEST(Independent, PoissonLossAndTeacher) {
  const auto over_counts = [](double z, const Function& f) {
    double sum = 0;
    for (int y = 0; y < 400; ++y) {
      const double chance = std::exp(y * z - std::exp(z) - std::lgamma(y + 1));
      if (chance > 1e-14) sum += chance * f(y);
    }
    return sum;
  };
  check_ridge(
      {{"ratio", 2}, {"loss", "poisson"}, {"teacher", "poisson"}, {"l2", 0.5}, {"variance", 0.9}},
      [](double y, double z) { return std::exp(z) - y; }, over_counts, 22);
}

TEST(Independent, LogisticLossUnderStrongSignalsAndLopsidedNoise) {
  const Pair score = [](double y, double z) { return -y / (1 + std::exp(y * z)); };
  const auto over_signs = [](const Function& chance) {
    return [chance](double z, const Function& f) { return chance(z) * f(1) + (1 - chance(z)) * f(-1); };
  };
  const Settings base{{"ratio", 3}, {"loss", "logistic"}, {"teacher", "logistic"}, {"l2", 0.003}, {"variance", 60}};
  check_ridge(base, score, over_signs([](double z) { return 1 / (1 + std::exp(-z)); }), 110);
  check_ridge(with(base, {{"teacher", "sign"},
                          {"noise", "contaminated"},
                          {"outlier_fraction", 0.3},
                          {"outlier_location", 2},
                          {"outlier_sd", 3},
                          {"variance", 6}}),
              score, over_signs([](double z) { return 0.7 * normal_cdf(z) + 0.3 * normal_cdf((z + 2) / 3); }), 90);
}

TEST(Independent, RidgeRegressionAtExtremeRatiosPenaltiesAndScales) {
  for (const double ratio : {1e-4, 0.3, 0.9999, 1.0, 1.0001, 7.0, 1e6}) {
    for (const double l2 : {1e-9, 1e-3, 1.0, 1e7}) {
      for (const double scale : {1e-12, 1.0, 1e12}) {
        // b solves l2 ratio b^2 + (ratio - 1 + l2 ratio) b = 1.
        const double linear = ratio - 1 + l2 * ratio;
        const double root = std::sqrt(linear * linear + 4 * l2 * ratio);
        const double b = linear > 0 ? 2 / (linear + root) : (root - linear) / (2 * l2 * ratio);
        const double bias = l2 * ratio * b;
        const double share = b / (1 + b);
        const double mse = (bias * bias + ratio * ratio * share * share * 0.25) / (bias + (1 - bias) / (1 + b));
        Evolution theory(
            {{"ratio", ratio}, {"l2", l2 * scale}, {"spectrum_scale", scale}, {"noise_variance", 0.25 * scale}});
        EXPECT_TRUE(close(theory.run()["mse"], mse)) << ratio << " " << l2 << " " << scale;
      }
    }
  }
}

// Bayati and Montanari's calibration gives the penalty from the threshold, so nothing has to be solved.
TEST(Independent, LassoFromItsThreshold) {
  for (const double threshold : {1.2, 2.0, 6.0}) {
    const double ratio = 0.6;
    const double density = 0.1;
    const double tau = 0.9;
    const double cut = threshold * tau;
    double mse = density * 4;
    double nonzero = 0;
    for (const auto& [weight, variance] : {std::pair{1 - density, 0.0}, std::pair{density, 4.0}}) {
      const double sd = std::sqrt(variance + tau * tau);
      const double active = 2 * normal_cdf(-cut / sd);
      mse +=
          weight * ((sd * sd + cut * cut) * active - 2 * cut * sd * normal_density(cut / sd) - 2 * variance * active);
      nonzero += weight * active;
    }
    Evolution theory({{"ratio", ratio},
                      {"l1", cut * (1 - nonzero / ratio)},
                      {"density", density},
                      {"variance", 4},
                      {"noise_variance", tau * tau - mse / ratio}});
    EXPECT_TRUE(close(theory.run()["mse"], mse));
    EXPECT_TRUE(close(theory["nonzero"], nonzero));
    EXPECT_NEAR(theory["false_positive_rate"] / (2 * normal_cdf(-threshold)), 1, 1e-8);
  }
}

TEST(Independent, SurAndCandes) {
  Evolution theory({{"ratio", 10}, {"loss", "logistic"}, {"teacher", "logistic"}, {"variance", 50}});
  EXPECT_TRUE(close(theory.run()["m_x"] / 50, 1.16778171));
  EXPECT_TRUE(close(1 / theory["Q1z"], 0.96049416));
}

TEST(Independent, OrthogonalRowsFixTheAngleWhateverTheLoss) {
  for (const char* loss : {"square", "hinge", "logistic", "absolute", "logcosh"}) {
    for (const double l2 : {1e-6, 0.3, 1e4}) {
      Evolution theory({{"ratio", 0.4}, {"loss", loss}, {"teacher", "sign"}, {"spectrum", "orthogonal"}, {"l2", l2}});
      EXPECT_TRUE(close(std::pow(std::cos(theory.run()["angle"]), 2), 0.8 / M_PI)) << loss << " " << l2;
    }
  }
}

TEST(Independent, TheTwoTheoriesAgreeWithoutAPenalty) {
  for (const char* loss : {"huber", "logcosh", "absolute", "quantile"}) {
    for (const char* noise : {"contaminated", "laplace", "cauchy"}) {
      const Settings settings =
          relevant({{"ratio", 1.7}, {"loss", loss}, {"tau", 0.2}, {"noise", noise}, {"normalize", "p"}});
      EXPECT_TRUE(close(Evolution(settings).run()["mse"], Robust(settings).run()["mse"])) << loss << " " << noise;
    }
  }
}

TEST(Independent, LeastSquaresSeesOnlyTheNoisesMeanSquare) {
  EXPECT_TRUE(close(Robust({{"ratio", 2}, {"noise", "student"}, {"noise_df", 2.01}}).run()["extra_variance"], 201));
  EXPECT_TRUE(
      close(Robust({{"ratio", 2}, {"noise", "student"}, {"noise_df", 1e6}}).run()["extra_variance"], 1 / (1 - 2e-6)));
  EXPECT_TRUE(
      close(Robust({{"ratio", 2}, {"noise", "sample"}, {"noise_sample", Numbers{1, -2, 4, 1}}}).run()["extra_variance"],
            5.5));
}

TEST(Independent, ALargeSampleSolvesHubersEquations) {
  Numbers sample;
  for (int k = 0; k < 5000; ++k) sample.push_back(std::tan(k * 0.7));
  Robust theory({{"ratio", 3}, {"loss", "huber"}, {"threshold", 1}, {"noise", "sample"}, {"noise_sample", sample}});
  const double b = theory.run()["b"];
  const double tau = std::sqrt(theory["extra_variance"]);
  double inside = 0;
  double clipped_square = 0;
  for (const double w : sample) {
    const double low = (-1 - b - w) / tau;
    const double high = (1 + b - w) / tau;
    const double mass = normal_cdf(high) - normal_cdf(low);
    const double edges = tau * ((w - 1 - b) * normal_density(low) - (w + 1 + b) * normal_density(high));
    inside += mass / 5000;
    clipped_square += (((w * w + tau * tau) * mass + edges) / std::pow(1 + b, 2) + 1 - mass) / 5000;
  }
  EXPECT_TRUE(close(b / (1 + b) * inside, 1.0 / 3));
  EXPECT_TRUE(close(3 * b * b * clipped_square, tau * tau));
}

TEST(Independent, ClassicalVariances) {
  const auto classical = [](const char* loss, const char* noise) {
    return Robust(relevant({{"ratio", 3}, {"loss", loss}, {"noise", noise}, {"threshold", 1}}))
        .run()["classical_variance"];
  };
  EXPECT_TRUE(close(classical("square", "laplace"), 2));
  EXPECT_TRUE(close(classical("absolute", "gaussian"), M_PI / 2));
  EXPECT_TRUE(close(classical("absolute", "laplace"), 1));
  EXPECT_TRUE(close(classical("absolute", "cauchy"), M_PI * M_PI / 4));
  const double inside = 1 - 2 * normal_cdf(-1);
  EXPECT_TRUE(close(classical("huber", "gaussian"), (1 - 2 * normal_density(1)) / (inside * inside)));
  const double mean_slope = normal_mean([](double w) { return std::pow(std::cosh(w), -2); });
  EXPECT_TRUE(close(classical("logcosh", "gaussian"), (1 - mean_slope) / (mean_slope * mean_slope)));
}

TEST(Independent, NoiselessRecoveryEndsAtDonohoAndTannersBoundary) {
  for (const double lower : {-HUGE_VAL, 0.0}) {
    Evolution theory({{"prior_weights", Numbers{0.9, 0.1}},
                      {"prior_means", Numbers{0, 1}},
                      {"noise_scale", 0},
                      {"l1", 1e-7},
                      {"lower", lower}});
    double boundary = 0;
    theory.call(glmamp_evolution_recovery_ratio, 0.1, &boundary);
    EXPECT_LT(theory.set({{"ratio", boundary * 1.002}}).run()["mse"], 1e-8);
    EXPECT_GT(theory.set({{"ratio", boundary * 0.998}}).run()["mse"], 1e-5);
  }
}

TEST(Independent, TheLikelihoodsMaximumGrowsWithoutBoundAtTheSeparationRatio) {
  for (const char* model : {"logistic", "poisson"}) {
    Evolution theory({{"loss", model}, {"teacher", model}, {"normalize", "p"}, {"variance", 2}});
    double boundary = 0;
    theory.call(glmamp_evolution_separation_ratio, 2.0, &boundary);
    const double near = theory.set({{"ratio", boundary * 1.01}}).run()["q_x"];
    EXPECT_GT(theory.set({{"ratio", boundary * 1.0001}}).run()["q_x"], 20 * near) << model;
    EXPECT_EQ(theory.set({{"ratio", boundary * 0.9999}}).run().outcome(), GLMAMP_NO_FINITE_SOLUTION);
  }
  double cover = 0;
  Evolution(Settings{{"teacher", "logistic"}}).call(glmamp_evolution_separation_ratio, 1e-20, &cover);
  EXPECT_TRUE(close(cover, 2));
}

}  // namespace
