// Seeded regression problems with known coefficients, and a tally of how the intervals and tests fare on them.
#pragma once

#include <Eigen/Core>
#include <functional>
#include <random>

#include "../support/fit.hpp"

namespace simulation {

using Eigen::MatrixXd;
using Eigen::VectorXd;
using support::Fit;
using support::Numbers;

inline Numbers list(const VectorXd& values) { return {values.begin(), values.end()}; }
inline VectorXd vector(const Numbers& values) { return VectorXd::Map(values.data(), std::ssize(values)); }

inline support::Design design_of(const MatrixXd& x) { return {x.rows(), x.cols(), std::span(x.data(), x.size())}; }
inline Fit fit_of(const MatrixXd& x, const VectorXd& y) { return {design_of(x), list(y)}; }

inline Fit run_path(Fit fit) { return fit.check(glmamp_fit_run_path(fit.get())); }

struct Setting {
  std::string loss;
  int rows, columns;
  std::string design = "gaussian";  // or see `draw_design`
  std::string noise = "normal";     // or "t3" or "cauchy"
  double density = 0.5;             // of the coefficients that are not zero
  double signal = 0;                // the linear predictor's standard deviation; 0 for the loss's usual one
};

struct Data {
  Data(const Setting& setting, uint64_t seed) : loss(setting.loss), generator_(seed) {
    draw_design(setting);
    truth = VectorXd::Zero(setting.columns);
    for (double& value : truth.head(std::max<int>(setting.density * setting.columns, 1))) value = chance(0.5) ? 1 : -1;
    std::ranges::shuffle(truth, generator_);
    VectorXd z = x * truth;
    const double usual = loss == "poisson" ? 0.7 : std::sqrt(5);
    truth *= (setting.signal > 0 ? setting.signal : usual) / std::sqrt((z.array() - z.mean()).square().mean());
    z = x * truth;
    intercept = 0.5 - z.mean();
    y = (z.array() + intercept).unaryExpr([&](double mean) { return respond(mean, setting.noise); });
  }

  // The quantile loss fits the upper quartile.
  Fit fit() const {
    Fit fit = fit_of(x, y).set("loss", loss.c_str()).set("threads", 1);
    return loss == "quantile" ? fit.set("tau", 0.75) : fit;
  }

  Fit fit_at_unit_scale() const { return loss == "huber" ? fit().set("scale", 1) : fit(); }

  std::string loss;
  MatrixXd x;
  VectorXd y, truth;
  double intercept;

 private:
  bool chance(double probability) { return std::bernoulli_distribution(probability)(generator_); }
  double normal() { return normal_(generator_); }

  void draw_design(const Setting& setting) {
    x.resize(setting.rows, setting.columns);
    for (int j = 0; j < setting.columns; ++j) {
      const double frequency = std::uniform_real_distribution(0.1, 0.5)(generator_);
      for (double& entry : x.col(j))
        entry = setting.design == "0/1/2" ? int{chance(frequency)} + int{chance(frequency)} : normal();
      if (setting.design == "correlated" && j > 0) x.col(j) = 0.7 * x.col(j - 1) + std::sqrt(0.51) * x.col(j);
      if (setting.design == "collinear" && j > 0) x.col(j) = 0.98 * x.col(j - 1) + 0.2 * x.col(j);
    }
    if (setting.design == "skewed") x = x.array().exp();
    if (setting.design == "sparse") x = (x.array() > 1.5).cast<double>();
    if (setting.design == "one large entry") x(0, 0) = 60;
  }

  double respond(double z, const std::string& noise) {
    if (loss == "logistic" || loss == "hinge") return chance(1 / (1 + std::exp(-z))) ? 1 : 0;
    if (loss == "poisson") return std::poisson_distribution(std::exp(z))(generator_);
    return z + (noise == "normal" ? normal() : std::student_t_distribution(noise == "t3" ? 3.0 : 1.0)(generator_));
  }

  std::mt19937_64 generator_;
  std::normal_distribution<double> normal_;
};

class Tally {
 public:
  void add(Fit& fit, const VectorXd& truth) {
    const Numbers lower = fit.vector("interval_lower");
    const Numbers upper = fit.vector("interval_upper");
    const Numbers p_values = fit.vector("p_values");
    for (int j = 0; j < truth.size(); ++j, ++coefficients_) {
      if (!std::isnan(lower[j + 1])) {
        ++intervals_;
        covered_ += lower[j + 1] <= truth[j] && truth[j] <= upper[j + 1] ? 1 : 0;
      }
      if (truth[j] == 0 && !std::isnan(p_values[j + 1])) {
        ++nulls_;
        rejected_ += p_values[j + 1] < 0.05 ? 1 : 0;
      }
    }
  }

  // In percent.
  double coverage() const { return 100 * covered_ / intervals_; }
  double size() const { return 100 * rejected_ / nulls_; }
  double withheld() const { return 100 * (1 - intervals_ / coefficients_); }

 private:
  double coefficients_ = 0, intervals_ = 0, covered_ = 0, nulls_ = 0, rejected_ = 0;
};

struct Study {
  Study(const Setting& setting, int repeats, const std::function<void(Fit&)>& configure = [](Fit&) {}) {
    for (int seed = 0; seed < repeats; ++seed) {
      const Data data(setting, seed);
      Fit fit = data.fit();
      configure(fit);
      corrected.add(fit.run(), data.truth);
      classical.add(fit.set("inference", "classical"), data.truth);
    }
  }

  Tally corrected, classical;
};

}  // namespace simulation
