// The solvers' iterates and estimates on seeded problems, against the predictions. A mean over seeds must lie within
// four of its standard errors of the prediction, plus 1% for the finite size; and that margin must be small.
#include <numeric>

#include "theory/handles.hpp"

namespace {

using namespace support;

constexpr int seeds = 16;

class Comparison {
 public:
  void add(const std::string& name, double measured, double predicted) {
    ratios_[name].push_back(measured / predicted);
  }

  void check() const {
    for (const auto& [name, ratios] : ratios_) {
      const double mean = std::accumulate(ratios.begin(), ratios.end(), 0.0) / seeds;
      double variance = 0;
      for (const double ratio : ratios) variance += std::pow(ratio - mean, 2) / (seeds - 1);
      const double error = std::sqrt(variance / seeds);
      EXPECT_NEAR(mean, 1, 4 * error + 0.01) << name;
      EXPECT_LT(error, 0.06) << name;
    }
  }

 private:
  std::map<std::string, Numbers> ratios_;
};

void check_estimates(const Settings& settings, int columns = 300) {
  Evolution theory(settings);
  ASSERT_EQ(theory.run().outcome(), GLMAMP_CONVERGED);
  Simulation simulation({{"columns", columns}, {"threads", 1}, {"tol", 1e-6}});
  simulation.call(glmamp_simulation_match, theory.get());
  Comparison comparison;
  for (int seed = 0; seed < seeds; ++seed) {
    ASSERT_EQ(simulation.set({{"seed", seed}}).run().outcome(), GLMAMP_CONVERGED);
    for (const char* name : {"mse", "angle", "m_x", "q_x", "m_z", "q_z", "nonzero", "true_positive_rate",
                             "training_loss", "objective", "test_error"}) {
      if (std::isfinite(theory[name])) comparison.add(name, simulation[name], theory[name]);
    }
  }
  comparison.check();
}

TEST(Estimates, Poisson) {
  check_estimates({{"ratio", 2},
                   {"loss", "poisson"},
                   {"teacher", "poisson"},
                   {"l1", 0.3},
                   {"l2", 0.5},
                   {"density", 0.5},
                   {"variance", 2}});
}
TEST(Estimates, QuantileUnderLaplaceNoise) {
  check_estimates({{"ratio", 2},
                   {"loss", "quantile"},
                   {"tau", 0.3},
                   {"noise", "laplace"},
                   {"noise_scale", 0.4},
                   {"l2", 0.2},
                   {"spectrum", "orthogonal"}});
}
TEST(Estimates, LogCoshUnderStudentNoise) {
  check_estimates({{"ratio", 1.5},
                   {"loss", "logcosh"},
                   {"noise", "student"},
                   {"l1", 0.5},
                   {"density", 0.5},
                   {"spectrum", "uniform"}});
}
TEST(Estimates, BoundedLassoOfAMixtureUnderSampleNoise) {
  check_estimates({{"ratio", 0.8},
                   {"loss", "huber"},
                   {"l1", 0.1},
                   {"lower", 0},
                   {"upper", 2},
                   {"noise", "sample"},
                   {"noise_sample", Numbers{-1, 0.1, 0.2, 3}},
                   {"prior_weights", Numbers{5, 2, 3}},
                   {"prior_means", Numbers{0, 2, 1}},
                   {"prior_variances", Numbers{0, 0, 0.3}}});
}
TEST(Estimates, HingeOnNoisySignsAndAListedSpectrum) {
  check_estimates({{"ratio", 2},
                   {"loss", "hinge"},
                   {"teacher", "sign"},
                   {"noise", "contaminated"},
                   {"noise_scale", 0.2},
                   {"outlier_location", 1},
                   {"outlier_fraction", 0.2},
                   {"l2", 0.3},
                   {"spectrum", "empirical"},
                   {"eigenvalues", Numbers{0.2, 1, 5}}});
}
TEST(Estimates, SparseLogistic) {
  check_estimates(
      {{"ratio", 2}, {"loss", "logistic"}, {"teacher", "logistic"}, {"l1", 0.2}, {"density", 0.4}, {"variance", 20}});
}

Design design_of(Simulation& simulation) {
  return {static_cast<int64_t>(simulation["rows"]), static_cast<int64_t>(simulation["columns"]),
          simulation.vector("x")};
}

void measure_step(Fit& fit, Simulation& simulation) {
  const Numbers iterate = fit.step().vector("coefficients");
  simulation.call(glmamp_simulation_measure, iterate.data(), std::ssize(iterate));
}

TEST(Iterates, Mlvamp) {
  for (const auto& [loss, teacher] :
       {std::pair{"logistic", "sign"}, std::pair{"poisson", "poisson"}, std::pair{"absolute", "linear"}}) {
    const Settings settings{{"ratio", 1.5}, {"loss", loss}, {"teacher", teacher},
                            {"l1", 0.1},    {"l2", 0.3},    {"spectrum", "orthogonal"}};
    std::vector<std::map<std::string, double>> predicted(4);
    Evolution theory(with(settings, {{"start", Numbers{1, 1, 0, 1, 0, 0}}}));
    for (auto& row : predicted) {
      theory.call(glmamp_evolution_step);
      for (const char* name : {"mse", "q_x", "Q1z", "Q2x"}) row[name] = theory[name];
    }
    Comparison comparison;
    for (int seed = 0; seed < seeds; ++seed) {
      Simulation simulation(with(settings, {{"columns", 300}, {"seed", seed}}));
      simulation.call(glmamp_simulation_draw);
      Fit fit(design_of(simulation), simulation.vector("y"));
      fit.set("solver", "mlvamp").set("loss", loss).set("l1", 0.1).set("l2", 0.3).set("intercept", 0).set("threads", 1);
      fit.set("h1x", simulation.vector("truth")).set("h2z", Numbers(450, 0.0)).set("Q1x", 1).set("Q2z", 1);
      for (std::size_t t = 0; t < predicted.size(); ++t) {
        measure_step(fit, simulation);
        for (const auto& [name, value] : predicted[t]) {
          comparison.add(loss + (" " + name) + std::to_string(t),
                         name[0] == 'Q' ? fit.number(name.c_str()) : simulation[name], value);
        }
      }
    }
    comparison.check();
  }
}

TEST(Iterates, RobustAmp) {
  for (const auto& [loss, noise] : {std::pair{"huber", "contaminated"}, std::pair{"logcosh", "cauchy"}}) {
    Robust theory({{"ratio", 5}, {"loss", loss}, {"threshold", 3}, {"noise", noise}, {"start", 7.2}});
    Simulation simulation({{"columns", 300}});
    simulation.call(glmamp_simulation_match_robust, theory.get()).set({{"prior_means", Numbers{-6, 6}}});
    Numbers b;
    Numbers mse;
    for (int t = 0; t < 5; ++t) {
      b.push_back(theory.call(glmamp_robust_evolution_step)["b"]);
      mse.push_back(theory["mse"]);
    }
    Comparison comparison;
    for (int seed = 0; seed < seeds; ++seed) {
      simulation.set({{"seed", seed}}).call(glmamp_simulation_draw);
      Fit fit(design_of(simulation), simulation.vector("y"));
      fit.set("solver", "amp")
          .set("loss", loss)
          .set("threshold", 3)
          .set("scale", 1)
          .set("intercept", 0)
          .set("threads", 1);
      for (int t = 0; t < 4; ++t) {
        measure_step(fit, simulation);
        comparison.add(loss + (" b" + std::to_string(t)), fit.number("b"), b[t]);
        comparison.add(loss + (" mse" + std::to_string(t + 1)), simulation["mse"], mse[t + 1]);
      }
    }
    comparison.check();
  }
}

TEST(Simulation, TheDesignHasItsSpectrumAndTheTheoryCanTakeItFromThere) {
  for (const double ratio : {0.5, 2.0}) {
    const Settings model{{"loss", "logistic"}, {"teacher", "sign"}, {"l2", 0.1}};
    const Settings listed =
        with(model, {{"ratio", ratio}, {"spectrum", "empirical"}, {"eigenvalues", Numbers{4, 0, 0.5}}});
    Simulation simulation(with(listed, {{"columns", 60}}));
    const Design design = design_of(simulation.call(glmamp_simulation_draw));
    EXPECT_TRUE(close(Evolution(model).call(glmamp_evolution_set_design, design.get()).run()["mse"],
                      Evolution(listed).run()["mse"]));
  }
}

TEST(Simulation, DependsOnItsSeedAlone) {
  const auto response = [](int seed, double l1) {
    return Simulation({{"ratio", 2}, {"columns", 20}, {"seed", seed}, {"l1", l1}})
        .call(glmamp_simulation_draw)
        .vector("y");
  };
  EXPECT_EQ(response(1, 0), response(1, 0.5));
  EXPECT_NE(response(1, 0), response(2, 0));
}

}  // namespace
