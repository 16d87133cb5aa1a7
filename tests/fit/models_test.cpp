// Models without columns, grouped binomial data, and what a fit refuses to ignore or to guess.
#include <gtest/gtest.h>

#include "fit/problems.hpp"

namespace support {
namespace {

const MatrixXd two_groups = VectorXd{{0, 0, 1, 1}};

std::string refusal(const std::function<void()>& call) {
  try {
    call();
  } catch (const Failure& failure) {
    return failure.what();
  }
  return "accepted";
}

void expect_refusal(Fit fit, const char* words, bool path = false) {
  const std::string message = refusal([&] { fit.check((path ? glmamp_fit_run_path : glmamp_fit_run)(fit.get())); });
  EXPECT_TRUE(message.contains(words)) << message;
}

Fit plain() { return {make_design(two_groups), {1, 2, 4, 7}}; }

TEST(Models, AnInterceptAloneIsTheLossesOwnCentre) {
  for (const Layout layout : {Layout::column_major, Layout::row_major, Layout::csc, Layout::csr}) {
    const auto fit = [&](const char* loss, const Numbers& y) {
      return Fit(make_design(MatrixXd(5, 0), layout), y).set("loss", loss);
    };
    const Numbers y{1, 2, 4, 8, 15};
    EXPECT_NEAR(fit("square", y).run().number("intercept"), 6, 1e-12);
    EXPECT_NEAR(fit("square", y).run().vector("standard_errors").at(0), std::sqrt(130.0 / 4 / 5), 1e-9);
    EXPECT_NEAR(fit("square", y).run().number("loo"), 130.0 / 5 / 2 * 25 / 16, 1e-9);
    EXPECT_NEAR(fit("absolute", y).run().number("intercept"), 4, 1e-9);
    EXPECT_NEAR(fit("poisson", y).run().number("intercept"), std::log(6), 1e-12);
    EXPECT_NEAR(fit("logistic", {0, 0, 1, 1, 1}).run().number("intercept"), std::log(1.5), 1e-12);
    Fit path = fit("square", y);
    EXPECT_NEAR(path.check(glmamp_fit_run_path(path.get())).number("intercept"), 6, 1e-12);
    EXPECT_TRUE(path.vector("coefficients").empty());
    expect_refusal(fit("square", y).set("intercept", 0), "no columns and no intercept");
  }
}

TEST(Models, ProportionsAreNotLabels) {
  Fit fit = Fit(make_design(VectorXd{{0, 0, 0, 1, 1, 1}}), {0, 0, 0.5, 0, 0.5, 0.5}).set("loss", "logistic");
  const Numbers chances = fit.set("weights", Numbers(6, 2)).run().vector("fitted");
  EXPECT_NEAR(chances[0], 1.0 / 6, 1e-10);
  EXPECT_NEAR(chances[5], 1.0 / 3, 1e-10);
}

TEST(Models, SuccessesAndFailuresGiveTheOddsOfTheirTotals) {
  Fit fit = Fit(make_design(two_groups), {0, 2, 3, 6}).set("loss", "logistic").set("failures", {4, 6, 1, 2}).run();
  EXPECT_NEAR(fit.estimates()[0], -std::log(5), 1e-10);
  EXPECT_NEAR(fit.estimates()[1], std::log(15), 1e-10);
  // New successes change the numbers of trials too.
  EXPECT_NEAR(fit.respond({10, 10, 3, 6}).run().estimates()[0], std::log(2), 1e-10);
  expect_refusal(fit.respond({-1, 2, 3, 6}), "number of successes");
}

TEST(Models, OptionsWithNoEffectAreRefusedByName) {
  expect_refusal(plain().set("tau", 0.9), "tau has no effect on the square loss");
  expect_refusal(plain().set("loss", "absolute").set("tau", 0.9), "tau has no effect on the absolute loss");
  expect_refusal(plain().set("threshold", 2), "threshold has no effect on the square loss");
  expect_refusal(plain().set("loss", "poisson").set("scale", 2), "scale has no effect on the poisson loss");
  expect_refusal(plain().set("failures", {1, 1, 1, 1}), "failures has no effect on the square loss");
  expect_refusal(plain().set("damping", 0.5), "damping has no effect");
  expect_refusal(plain().set("weight_type", "counts"), "weight_type has no effect");
  expect_refusal(plain().set("penalty_factor", 2), "penalty_factor has no effect");
  expect_refusal(plain().set("intercept", 0).set("start_intercept", 1), "start_intercept has no effect");
  expect_refusal(plain().set("path_length", 5), "path_length has no effect");
  expect_refusal(plain().set("validation", "loo").set("fold_count", 2), "fold_count has no effect");
  expect_refusal(plain().set("lambda", 0.1), "lambda has no effect", true);
  expect_refusal(plain().set("l1", 0.1), "l1 has no effect", true);
  expect_refusal(plain().set("path_lambda", {1, 0.1}).set("path_ratio", 0.1), "path_ratio has no effect", true);
}

TEST(Models, AHandleMayKeepItsPathsOptionsForASingleFit) {
  Fit fit = plain().set("path_length", 5);
  fit.check(glmamp_fit_run_path(fit.get()));
  EXPECT_EQ(fit.set("lambda", 0.1).run().outcome(), GLMAMP_CONVERGED);
}

TEST(Models, OtherLibrariesNamesLeadToOurs) {
  EXPECT_TRUE(refusal([] { plain().set("family", "poisson"); }).ends_with("glmamp's is loss"));
  EXPECT_TRUE(refusal([] { plain().set("penalty.factor", 1); }).ends_with("glmamp's is penalty_factor"));
  EXPECT_TRUE(refusal([] { plain().set("nfolds", 5); }).ends_with("glmamp's is fold_count"));
  EXPECT_TRUE(refusal([] { plain().set("loss", "binomial"); }).ends_with("glmamp's is logistic"));
}

TEST(Models, AWrongAdjointIsRefused) {
  constexpr auto identity = [](void*, int64_t length, const double* input, int64_t, double* output) {
    std::copy_n(input, length, output);
    return 0;
  };
  constexpr auto scaled = [](void* factor, int64_t length, const double* input, int64_t, double* output) {
    VectorXd::Map(output, length) = *static_cast<double*>(factor) * VectorXd::Map(input, length);
    return 0;
  };
  for (double factor : {2.0, 1.01}) {
    Design design;
    design.check(glmamp_design_set_operator(design.get(), 4, 4, identity, scaled, &factor));
    expect_refusal(Fit(design, {1, 2, 4, 7}).set("l2", 1), "not each other's transposes");
    expect_refusal(Fit(design, {1, 2, 4, 7}).set("l2", 1).set("memory_limit", 0), "not each other's transposes");
  }
}

TEST(Models, PredictionsThatTheDataDoNotDetermineAreNaN) {
  Random random(1);
  Problem problem = make_problem("square", Columns::independent, 200, 5, random);
  problem.x.col(3) = problem.x.col(0) + problem.x.col(1);
  problem.x.col(4).setConstant(7);
  const Design rows = make_design(MatrixXd{{1, 2, 5, 3, 7}, {1, 2, 5, 3.1, 7}, {1, 2, 5, 3, 7.1}});
  const auto undetermined = [&](Fit& fit) {
    VectorXd predictions(3);
    fit.check(glmamp_fit_predict(fit.get(), rows.get(), nullptr, GLMAMP_LINK, predictions.data(), 3));
    return numbers(predictions.array().isNaN().cast<double>());
  };
  for (const Layout layout : all_layouts) {
    for (const double memory_limit : {0.0, inf}) {
      Fit fit = make_fit(problem, layout).set("memory_limit", memory_limit).run();
      const VectorXd direction = vector(fit.vector("null_direction"));
      EXPECT_EQ(numbers((direction.array() != 0).cast<double>()), (Numbers{1, 1, 1, 0, 1, 1}));
      EXPECT_EQ(undetermined(fit), (Numbers{0, 1, 1}));
      EXPECT_EQ(undetermined(fit.set("l2", 1).run()), (Numbers{0, 0, 0}));
      EXPECT_TRUE(fit.vector("null_direction").empty());
    }
  }
}

}  // namespace
}  // namespace support
