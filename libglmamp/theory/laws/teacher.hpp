// How a response comes from the true linear predictor.
#pragma once

#include "theory/laws/noise.hpp"

namespace glmamp::theory {

struct Teacher {
  enum class Kind { linear, sign, logistic, poisson };

  Kind kind = Kind::linear;
  Noise noise;  // of the linear and the sign teacher

  bool is_binary() const { return kind == Kind::sign || kind == Kind::logistic; }
  // What is added to the true linear predictor before it is reported, or its sign is.
  Mixture added_noise(double power = 1) const {
    return kind == Kind::logistic ? logistic_noise() : noise.mixture(power);
  }
};

// The probability of a response when the true linear predictor is N(mean, blur), and its derivative in the mean.
struct Likelihood {
  double value;
  double slope;
};

// For the response 1 of a sign or a logistic teacher, whose added noise is `noise`.
class BinaryLikelihood {
 public:
  BinaryLikelihood(const Teacher& teacher, const Mixture& noise, double blur);

  Likelihood operator()(double mean) const;
  // Panel ends, within `reach` of 0, between which it is smooth.
  std::vector<double> breaks(double reach) const;
  // With centred noise, it is 0 to rounding below -extent().
  double extent() const;

 private:
  struct Term {
    double weight;
    double shift;
    double factor;
  };

  const Mixture& noise_;
  bool by_sigmoids_;
  std::vector<Term> terms_;
  double narrowest_ = infinity;
  double widest_ = 0;
};

// For one count of the Poisson teacher. The count need not be whole.
class CountLikelihood {
 public:
  explicit CountLikelihood(double count);

  Likelihood operator()(double mean, double blur) const;

  // Under the prior N(0, variance): the posterior's mode, and the offset from it at which the log density has fallen
  // by t^2 / 2, on the side of t's sign.
  double mode(double variance) const;
  double offset(double variance, double t) const;

 private:
  double count_;
  double peak_;  // the probability of the count at a mean equal to it
};

struct WeightedCount {
  double count;
  double weight;
};

// A rule for sums over the counts, when the true linear predictor is N(0, variance).
std::vector<WeightedCount> count_rule(double variance);

}  // namespace glmamp::theory
