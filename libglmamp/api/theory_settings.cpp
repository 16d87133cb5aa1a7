#include "api/theory_settings.hpp"

#include <algorithm>

#include "api/relevance.hpp"
#include "core/error.hpp"

namespace glmamp::api {
namespace {

using theory::Noise;
using theory::Spectrum;
using theory::Teacher;

// An option that only one choice reads must not be dropped in silence.
void require_only_with(const Options& options, std::initializer_list<const char*> names, const char* option,
                       std::string_view choice) {
  for (const char* name : names) {
    require(!options.given(name) || options.text(option) == choice, name, " needs ", option, " \"", choice,
            "\", not \"", options.text(option), "\"");
  }
}

theory::Mixture read_prior(const Options& options) {
  const In weights = options.vector("prior_weights");
  const In means = options.vector("prior_means");
  const In variances = options.vector("prior_variances");
  const std::size_t count = std::max({weights.size(), means.size(), variances.size()});
  if (count == 0) {
    const double density = options.number("density");
    return theory::normalised({{1 - density, 0, 0}, {density, 0, options.number("variance")}});
  }
  require(!options.given("density") && !options.given("variance"),
          "give the prior by density and variance, or as a mixture, but not both");
  for (const In values : {weights, means, variances}) {
    require(values.empty() || values.size() == count,
            "prior_weights, prior_means and prior_variances must have the same length");
  }
  theory::Mixture prior;
  for (std::size_t k = 0; k < count; ++k) {
    prior.push_back(
        {weights.empty() ? 1 : weights[k], means.empty() ? 0 : means[k], variances.empty() ? 0 : variances[k]});
  }
  prior = theory::normalised(prior);
  require(theory::mean_square(prior) > 0, "the prior must put some weight away from 0");
  return prior;
}

Spectrum read_spectrum(const Options& options, double ratio) {
  require_only_with(options, {"eigenvalues"}, "spectrum", "empirical");
  const std::string_view name = options.text("spectrum");
  const In listed = options.vector("eigenvalues");
  Spectrum spectrum{
      Spectrum::Law::gaussian, ratio, read_eigenvalue_scale(options, ratio), {listed.begin(), listed.end()}};
  if (name == "orthogonal") spectrum.law = Spectrum::Law::orthogonal;
  if (name == "uniform") spectrum.law = Spectrum::Law::uniform;
  if (name == "empirical") {
    spectrum.law = Spectrum::Law::empirical;
    require(std::ranges::any_of(listed, [](double value) { return value > 0; }),
            "the empirical spectrum needs the option eigenvalues, with one at least above 0");
  }
  return spectrum;
}

theory::Term read_penalty(const Options& options, const ConvexCallbacks& callbacks) {
  const ElasticNet net{options.number("l1"), options.number("l2"), options.number("lower"), options.number("upper")};
  require(net.lower < net.upper, "lower is ", net.lower, ", but must be below upper, which is ", net.upper);
  if (!callbacks) return theory::penalty_term(net);
  require(!net.has_kinks() && net.l2 == 0, "penalty callbacks take the place of l1, l2, lower and upper");
  return theory::penalty_term(callbacks);
}

}  // namespace

double read_ratio(const Options& options) {
  require(options.given("ratio"), "the option ratio (n / p) must be given");
  return options.number("ratio");
}

double read_eigenvalue_scale(const Options& options, double ratio) {
  return options.number("spectrum_scale") * (options.text("normalize") == "p" ? ratio : 1);
}

Noise read_noise(const Options& options, bool is_off_by_default) {
  require_only_with(options, {"noise_df"}, "noise", "student");
  require_only_with(options, {"outlier_fraction", "outlier_location", "outlier_sd"}, "noise", "contaminated");
  require_only_with(options, {"noise_sample"}, "noise", "sample");
  const std::string_view name = options.text("noise");
  const In sample = options.vector("noise_sample");
  Noise noise{.scale = is_off_by_default && name == "gaussian" ? 0.0 : 1.0,
              .df = name == "cauchy" ? 1 : options.number("noise_df"),
              .outliers = {options.number("outlier_fraction"), options.number("outlier_location"),
                           square(options.number("outlier_sd"))},
              .sample = {sample.begin(), sample.end()}};
  if (options.given("noise_scale")) noise.scale = options.number("noise_scale");
  if (options.given("noise_variance")) {
    require(!options.given("noise_scale"), "give noise_scale or noise_variance, but not both");
    require(name == "gaussian" || name == "contaminated", name, " noise takes noise_scale, not noise_variance");
    noise.scale = std::sqrt(options.number("noise_variance"));
  }
  if (name == "contaminated") noise.law = Noise::Law::contaminated;
  if (name == "laplace" && noise.scale > 0) noise.law = Noise::Law::laplace;
  if ((name == "student" || name == "cauchy") && noise.scale > 0) noise.law = Noise::Law::student;
  if (name == "sample") {
    noise.law = Noise::Law::sample;
    require(!sample.empty(), "sample noise needs the option noise_sample");
    for (double& value : noise.sample) value *= noise.scale;
  }
  return noise;
}

Teacher read_teacher(const Options& options) {
  const std::string_view name = options.text("teacher");
  Teacher teacher{Teacher::Kind::linear, read_noise(options, name != "linear")};
  if (name == "sign") teacher.kind = Teacher::Kind::sign;
  if (name == "logistic") teacher.kind = Teacher::Kind::logistic;
  if (name == "poisson") teacher.kind = Teacher::Kind::poisson;
  require(name == "linear" || name == "sign" || teacher.noise.spread() == 0, "the ", name, " teacher takes no noise");
  require(name != "sign" || teacher.noise.law != Noise::Law::sample, "the sign teacher takes any noise but a sample");
  return teacher;
}

theory::Term read_loss(const Options& options, const ConvexCallbacks& callbacks) {
  check_loss_options(options, callbacks);
  if (callbacks) return theory::loss_term(callbacks);
  return theory::loss_term(options.text("loss"), {options.number("threshold"), options.number("tau")});
}

theory::Problem read_problem(const Options& options, double ratio, const ConvexCallbacks& loss,
                             const ConvexCallbacks& penalty) {
  theory::Problem problem{read_spectrum(options, ratio), read_prior(options), read_teacher(options),
                          read_loss(options, loss), read_penalty(options, penalty)};
  require(problem.loss.form != LossForm::margin || problem.teacher.is_binary(), "the ", options.text("loss"),
          " loss needs the sign or the logistic teacher, not \"", options.text("teacher"), "\"");
  require(problem.loss.form != LossForm::count || problem.teacher.kind == Teacher::Kind::poisson,
          "the poisson loss needs the poisson teacher, not \"", options.text("teacher"), "\"");
  return problem;
}

Numbers numbers_of(const theory::Observables& observables) {
  const auto& [x, z, nonzero, true_positive_rate, false_positive_rate, training_loss, objective, test_error] =
      observables;
  return {{"mse", x.mse()},
          {"angle", x.angle()},
          {"m_x", x.m()},
          {"q_x", x.q()},
          {"rho_x", x.rho},
          {"m_z", z.m()},
          {"q_z", z.q()},
          {"rho_z", z.rho},
          {"nonzero", nonzero},
          {"true_positive_rate", true_positive_rate},
          {"false_positive_rate", false_positive_rate},
          {"training_loss", training_loss},
          {"objective", objective},
          {"test_error", test_error}};
}

}  // namespace glmamp::api
