// The noise laws.
#pragma once

#include "theory/laws/mixture.hpp"

namespace glmamp::theory {

struct Noise {
  enum class Law { gaussian, contaminated, laplace, student, sample };

  Law law = Law::gaussian;
  double scale = 1;
  double df = 3;                // Student
  Component outliers{0, 0, 0};  // contaminated
  std::vector<double> sample;

  // Laplace and Student noise are continuous mixtures over the variance. Student's far tail is gathered into one
  // component, in a way that keeps E|W|^power exact.
  Mixture mixture(double power = 1) const;

  bool has_moment(double power) const { return law != Law::student || power < df; }
  double second_moment() const { return has_moment(2) ? mean_square(mixture(2)) : infinity; }
  // The size of a typical draw, finite for every law.
  double spread() const;
  double fisher_information() const;
};

// The noise that turns the sign teacher into the logistic one.
const Mixture& logistic_noise();

}  // namespace glmamp::theory
