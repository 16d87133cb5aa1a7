// Callbacks, expectations, planning, outcomes and errors.
#include <algorithm>
#include <random>

#include "theory/handles.hpp"

namespace {

using namespace support;

// Callbacks from scalar functions; `prox` gives the point and the slope.
struct Custom {
  Pair value;
  std::function<std::pair<double, double>(double label, double point, double step)> prox;

  static int values(void* self, int64_t count, const double* label, const double* point, double* value) {
    return call_pair(&static_cast<Custom*>(self)->value, count, label, point, value);
  }
  static int proxes(void* self, int64_t count, const double* label, const double* point, const double* step,
                    double* prox, double* slope) {
    for (int64_t k = 0; k < count; ++k)
      std::tie(prox[k], slope[k]) = static_cast<Custom*>(self)->prox(label[k], point[k], step[k]);
    return 0;
  }
};

std::pair<double, double> shrink(double h, double cut) { return {h - std::clamp(h, -cut, cut), std::abs(h) > cut}; }

Custom absolute() {
  return {[](double y, double z) { return std::abs(y - z); },
          [](double y, double h, double b) {
            const auto [point, slope] = shrink(h - y, b);
            return std::pair{y + point, slope};
          }};
}

void expect_alike(Evolution& actual, Evolution& expected) {
  ASSERT_EQ(actual.run().outcome(), GLMAMP_CONVERGED);
  expected.run();
  for (const char* name : {"mse", "angle", "objective", "nonzero"})
    EXPECT_TRUE(close(actual[name], expected[name])) << name;
}

const Settings sparse{{"ratio", 0.8}, {"density", 0.2}, {"noise_scale", 0.3}, {"spectrum", "uniform"}};

TEST(Callbacks, MatchTheBuiltInLossesAndPenalties) {
  Custom loss = absolute();
  Custom lasso{[](double, double x) { return 0.3 * std::abs(x); },
               [](double, double h, double b) { return shrink(h, 0.3 * b); }};
  Custom hinge{[](double y, double z) { return std::max(0.0, 1 - y * z); },
               [](double y, double h, double b) {
                 return std::pair<double, double>{h + y * std::clamp(1 - y * h, 0.0, b), y * h > 1 || y * h < 1 - b};
               }};
  for (const auto& [name, teacher, custom] :
       {std::tuple{"absolute", "linear", &loss}, std::tuple{"hinge", "sign", &hinge}}) {
    Evolution builtin(with(sparse, {{"loss", name}, {"teacher", teacher}, {"l1", 0.3}}));
    Evolution called(with(sparse, {{"teacher", teacher}}));
    called.call(glmamp_evolution_set_loss_callbacks, Custom::values, Custom::proxes, custom);
    expect_alike(called.call(glmamp_evolution_set_penalty_callbacks, Custom::values, Custom::proxes, &lasso), builtin);
  }
  Robust robust({{"ratio", 5}, {"noise", "cauchy"}});
  robust.call(glmamp_robust_evolution_set_loss_callbacks, Custom::values, Custom::proxes, &loss).run();
  EXPECT_TRUE(close(robust["mse"], Robust({{"ratio", 5}, {"noise", "cauchy"}, {"loss", "absolute"}}).run()["mse"]));
}

// (2 y - z)^2 / 2 is least squares on a doubled truth and doubled noise.
TEST(Callbacks, NeedNotBeFunctionsOfTheResidual) {
  Custom doubled{[](double y, double z) { return std::pow(2 * y - z, 2) / 2; },
                 [](double y, double h, double b) { return std::pair{(h + 2 * y * b) / (1 + b), 1 / (1 + b)}; }};
  Evolution called(with(sparse, {{"l1", 0.2}}));
  called.call(glmamp_evolution_set_loss_callbacks, Custom::values, Custom::proxes, &doubled).run();
  Evolution builtin(with(sparse, {{"l1", 0.2}, {"variance", 4}, {"noise_scale", 0.6}}));
  for (const char* name : {"q_x", "angle", "objective"}) EXPECT_TRUE(close(called[name], builtin.run()[name])) << name;
}

TEST(Callbacks, ASimulatedPenaltyHasTheLabelZero) {
  Custom ridge{[](double label, double x) { return std::pow(label - x, 2) / 2; },
               [](double label, double h, double b) { return std::pair{(h + label * b) / (1 + b), 1 / (1 + b)}; }};
  const Settings settings{{"ratio", 2}, {"columns", 30}};
  Simulation called(settings);
  called.call(glmamp_simulation_set_penalty_callbacks, Custom::values, Custom::proxes, &ridge).run();
  EXPECT_TRUE(close(called["objective"], Simulation(with(settings, {{"l2", 1}})).run()["objective"], 1e-7));
}

double expect(Evolution& theory, const char* over, Pair function) {
  double mean = 0;
  theory.call(glmamp_evolution_expect, over, call_pair, &function, &mean);
  return mean;
}

TEST(Expectation, ReproducesTheObservables) {
  Evolution lasso({{"ratio", 0.8},
                   {"l1", 0.3},
                   {"upper", 2},
                   {"loss", "huber"},
                   {"prior_weights", Numbers{6, 1, 3}},
                   {"prior_means", Numbers{0, 2, -1}},
                   {"prior_variances", Numbers{0, 0, 0.5}}});
  lasso.run();
  EXPECT_TRUE(close(expect(lasso, "coefficients", [](double x, double e) { return (x - e) * (x - e); }), lasso["mse"]));
  EXPECT_TRUE(close(expect(lasso, "coefficients", [](double x, double e) { return x == 0 && e != 0; }),
                    0.6 * lasso["false_positive_rate"]));
  EXPECT_TRUE(close(expect(lasso, "predictors", [](double z, double e) { return z * e; }), lasso["m_z"]));

  Evolution ridge({{"ratio", 2}, {"l2", 0.3}, {"loss", "hinge"}, {"teacher", "logistic"}});
  ridge.run();
  EXPECT_TRUE(
      close(expect(ridge, "coefficients", [](double x, double e) { return x * e < 0; }), ridge["angle"] / M_PI));
  EXPECT_TRUE(close(expect(ridge, "predictors", [](double, double e) { return e * e; }), ridge["q_z"]));

  Evolution counts({{"ratio", 4}, {"l2", 0.3}, {"loss", "poisson"}, {"teacher", "poisson"}});
  counts.run();
  EXPECT_TRUE(close(expect(counts, "predictors", [](double z, double e) { return z * e; }), counts["m_z"]));
}

double evaluate(Robust& theory, const char* function, double point) {
  double value = 0;
  theory.call(glmamp_robust_evolution_evaluate, function, &point, 1, &value, 1);
  return value;
}

TEST(Robust, GivesTheScoreTheResidualsAndEachCoefficientsVariance) {
  Robust theory({{"ratio", 5}, {"loss", "huber"}, {"threshold", 1}, {"covariance", Numbers{4, 1, 1, 2}}});
  const double b = theory.run()["b"];
  const double sd = std::sqrt(1 + theory["extra_variance"]);
  EXPECT_TRUE(close(evaluate(theory, "variance_map", theory["extra_variance"]), theory["extra_variance"]));
  EXPECT_TRUE(close(evaluate(theory, "b", theory["extra_variance"]), b));
  EXPECT_TRUE(close(evaluate(theory, "effective_score", 0.5), b * 0.5 / (1 + b)));
  EXPECT_TRUE(close(evaluate(theory, "residual_cdf", -2), normal_cdf((-2 - b) / sd)));
  EXPECT_TRUE(close(evaluate(theory, "residual_density", 0.5), normal_density(0.5 * (1 + b) / sd) * (1 + b) / sd));
  EXPECT_TRUE(close(evaluate(theory, "adjusted_residual_cdf", 1), normal_cdf(1 / sd)));
  EXPECT_TRUE(close(theory.vector("coefficient_variances")[0], theory["mse"] * 2 / 7));
  EXPECT_TRUE(close(theory.vector("coefficient_variances")[1], theory["mse"] * 4 / 7));
  // The median fits p of the n rows exactly.
  theory.call(glmamp_robust_evolution_unset, "threshold").set({{"loss", "absolute"}}).run();
  EXPECT_TRUE(close(evaluate(theory, "residual_cdf", 0) - evaluate(theory, "residual_cdf", -1e-12), 0.2));
}

TEST(Planning, ACurveHoldsEachPointsAnswerOrOutcome) {
  Evolution theory({{"loss", "logistic"}, {"teacher", "logistic"}, {"normalize", "p"}});
  const Numbers ratios{0.5, 2, 3, 3, 4, 5, 50, 2.5};
  theory.call(glmamp_evolution_run_curve, "ratio", ratios.data(), 8);
  EXPECT_EQ(theory.outcome(), GLMAMP_NO_FINITE_SOLUTION);
  Numbers mse(8);
  Numbers outcomes(8);
  theory.call(glmamp_evolution_get_curve, "mse", mse.data(), 8)
      .call(glmamp_evolution_get_curve, "outcome", outcomes.data(), 8);
  for (int k = 0; k < 8; ++k) {
    EXPECT_EQ(outcomes[k], k < 2 ? GLMAMP_NO_FINITE_SOLUTION : GLMAMP_CONVERGED);
    EXPECT_TRUE(k < 2 ? std::isnan(mse[k]) : close(mse[k], theory.set({{"ratio", ratios[k]}}).run()["mse"]));
  }
}

TEST(Planning, TheBestPenaltyOfAGaussianPriorIsBayess) {
  for (const double variance : {1e-8, 2.0, 1e8}) {
    Evolution theory(
        {{"ratio", 0.7}, {"spectrum", "uniform"}, {"variance", variance}, {"noise_variance", 0.3 * variance}});
    EXPECT_TRUE(close(theory.call(glmamp_evolution_minimize, "l2", "mse")["l2"], 0.3, 1e-4));
    EXPECT_TRUE(close(theory.call(glmamp_evolution_minimize, "l1,l2", "mse")["l2"], 0.3, 1e-3));
    EXPECT_LT(theory["l1"], 1e-4 * std::sqrt(variance));
  }
}

template <class Handle>
void expect_least(Handle theory, const char* option, const char* result) {
  ASSERT_EQ(theory.outcome(), GLMAMP_CONVERGED);
  const double best = theory[option];
  const double least = theory[result];
  for (const double factor : {0.1, 0.99, 1.01, 10.0})
    EXPECT_GT(theory.set({{option, best * factor}}).run()[result], least);
}

TEST(Planning, FindsTheBestLassoAndThreshold) {
  expect_least(Evolution(with(sparse, {{"loss", "logistic"}, {"teacher", "sign"}, {"density", 0.03}}))
                   .call(glmamp_evolution_minimize, "l1", "test_error"),
               "l1", "test_error");
  expect_least(Robust({{"ratio", 3}, {"loss", "huber"}, {"noise", "laplace"}})
                   .call(glmamp_robust_evolution_minimize, "threshold", "mse"),
               "threshold", "mse");
  Robust gaussian({{"ratio", 3}, {"loss", "huber"}});
  EXPECT_EQ(gaussian.call(glmamp_robust_evolution_minimize, "threshold", "mse")["threshold"], HUGE_VAL);
  EXPECT_TRUE(close(gaussian["mse"], 1.5));
}

// Least squares on rows of variance 1 / p has mse = 1 / (ratio - 1).
TEST(Planning, FindsTheSampleSize) {
  const Settings settings{{"normalize", "p"}, {"columns", 100}};
  EXPECT_EQ(Evolution(settings).call(glmamp_evolution_reach, "mse", 0.03)["sample_size"], 3434);
  EXPECT_TRUE(close(Robust(settings).call(glmamp_robust_evolution_reach, "mse", 50.0)["ratio"], 1.02));
  EXPECT_EQ(Robust().call(glmamp_robust_evolution_reach, "mse", 0.5).outcome(), GLMAMP_NO_FINITE_SOLUTION);
}

TEST(Outcomes, NoFiniteAnswerIsNamedAndHasNoNumber) {
  const auto check = [](auto theory, const char* reason) {
    EXPECT_EQ(theory.run().outcome(), GLMAMP_NO_FINITE_SOLUTION);
    EXPECT_NE(theory.reason().find(reason), std::string::npos) << theory.reason();
    EXPECT_TRUE(std::isnan(theory["mse"]));
  };
  check(Evolution(Settings{{"ratio", 1}}), "more rows");
  check(Robust({{"ratio", 1}}), "more rows");
  check(Evolution({{"ratio", 2}, {"spectrum", "empirical"}, {"eigenvalues", Numbers{0, 1, 2}}}), "full rank");
  check(Evolution({{"ratio", 1000}, {"loss", "hinge"}, {"teacher", "sign"}}), "separable");
  check(Evolution({{"ratio", 2}, {"loss", "logistic"}, {"teacher", "logistic"}}), "separable");
  check(Evolution({{"ratio", 2}, {"l2", 1}, {"noise", "cauchy"}}), "tails");
  check(Robust({{"ratio", 2}, {"noise", "student"}, {"noise_df", 2}}), "tails");
}

TEST(Outcomes, AnOverwhelmingLassoGivesTheEstimateZero) {
  Evolution theory(with(sparse, {{"l1", 1e6}}));
  ASSERT_EQ(theory.run().outcome(), GLMAMP_CONVERGED);
  EXPECT_EQ(theory["nonzero"], 0);
  EXPECT_TRUE(close(theory["mse"], 0.2));
  EXPECT_TRUE(close(theory["training_loss"], (theory["rho_z"] + 0.09) / 2));
}

TEST(Outcomes, LongCallsCanBeInterruptedAndRunAgain) {
  const glmamp_interrupt_callback stop = [](void*) { return 1; };
  Evolution theory({{"ratio", 2}, {"loss", "poisson"}, {"teacher", "poisson"}});
  const Numbers values(100000, 1.0);
  theory.call(glmamp_evolution_set_interrupt, stop, nullptr)
      .call(glmamp_evolution_run_curve, "l2", values.data(), 100000);
  EXPECT_EQ(theory.outcome(), GLMAMP_CANCELLED);
  EXPECT_EQ(theory.call(glmamp_evolution_set_interrupt, nullptr, nullptr).run().outcome(), GLMAMP_CONVERGED);
  Simulation simulation({{"ratio", 1}, {"columns", 3000}, {"spectrum", "orthogonal"}});
  EXPECT_EQ(simulation.call(glmamp_simulation_set_interrupt, stop, nullptr).run().outcome(), GLMAMP_CANCELLED);
}

TEST(Errors, NameTheirCause) {
  const auto check = [](const std::function<void()>& call, const char* cause) {
    try {
      call();
      ADD_FAILURE() << "no error about " << cause;
    } catch (const Failure& failure) {
      EXPECT_NE(std::string(failure.what()).find(cause), std::string::npos) << failure.what();
    }
  };
  check([] { Evolution().run(); }, "ratio");
  check([] { Evolution()["mse"]; }, "before a run");
  check([] { Evolution({{"ratio", 2}, {"loss", "hinge"}}).run(); }, "needs the sign or the logistic teacher");
  check([] { Evolution({{"ratio", 2}, {"noise_df", 4}}).run(); }, "noise_df needs noise");
  check([] { Evolution({{"ratio", 2}, {"spectrum", "empirical"}}).run(); }, "eigenvalues");
  check([] { Evolution({{"ratio", 2}, {"prior_means", Numbers{1}}, {"prior_weights", Numbers{1, 2}}}).run(); },
        "same length");
  check([] { Evolution(Settings{{"ratio", 2}}).call(glmamp_evolution_minimize, "threshold", "mse"); },
        "have a threshold");
  check([] { Robust({{"ratio", 2}, {"covariance", Numbers{1, 2, 2, 1}}}).run().vector("coefficient_variances"); },
        "positive definite");
  check([] { Simulation({{"ratio", 1e6}, {"columns", 1e6}}).run(); }, "at most 2^31");
  EXPECT_EQ(glmamp_evolution_run(nullptr), GLMAMP_INVALID_ARGUMENT);
}

TEST(Convergence, NearlySeparableClassesWithManyRows) {
  for (const char* loss : {"logistic", "hinge"}) {
    Evolution theory({{"ratio", 467}, {"loss", loss}, {"teacher", "sign"}, {"density", 0.18}, {"l1", 1e-7}});
    EXPECT_EQ(theory.run().outcome(), GLMAMP_CONVERGED) << loss;
  }
}

TEST(Convergence, TwoThousandRandomSettingsNeedOnlyTheDefaults) {
  std::mt19937_64 engine(1);
  const auto uniform = [&](double low, double high) { return low + (high - low) * std::ldexp(engine() >> 11U, -53); };
  const auto decades = [&](double low, double high) { return std::pow(10, uniform(low, high)); };
  const auto pick = [&](const std::vector<std::string>& names) { return names[engine() % names.size()]; };
  for (int k = 0; k < 2000; ++k) {
    Settings settings{{"loss", pick({"square", "huber", "logcosh", "absolute", "quantile"})},
                      {"threshold", decades(-1, 1)},
                      {"tau", uniform(0.05, 0.95)}};
    const std::string noise = k % 8 > 0 ? pick({"gaussian", "contaminated"}) : pick({"laplace", "student"});
    const Settings noisy{{"noise", noise}, {"noise_scale", decades(-3, 1)}};
    if (k % 5 == 0) {
      EXPECT_EQ(Robust(relevant(with(settings, noisy))).set({{"ratio", 1 + decades(-3, 3)}}).run().outcome(),
                GLMAMP_CONVERGED)
          << k;
    }
    const std::string teacher = pick({"linear", "sign", "logistic"});
    settings = with(settings, {{"ratio", decades(-1.5, 1.5)},
                               {"teacher", teacher},
                               {"spectrum", pick({"gaussian", "orthogonal", "uniform"})},
                               {"density", std::min(1.0, uniform(0.02, 1.3))},
                               {"variance", decades(-1, 0.5)},
                               {"l1", k % 3 == 0 ? 0 : decades(-4, 1)},
                               {"l2", k % 3 == 1 ? 0 : decades(-5, 2)}});
    if (teacher != "linear" && k % 7 > 0) settings = with(settings, {{"loss", pick({"hinge", "logistic"})}});
    if (k % 50 == 0) {
      settings =
          with(settings, {{"loss", "poisson"}, {"teacher", "poisson"}, {"spectrum", "gaussian"}, {"normalize", "p"}});
    } else if (teacher != "logistic" && k % 11 > 0) {
      settings = with(settings, noisy);
    } else {
      settings = with(settings, {{"noise_scale", 0}});
    }
    EXPECT_EQ(Evolution(relevant(settings)).run().outcome(), GLMAMP_CONVERGED) << k;
  }
}

}  // namespace
