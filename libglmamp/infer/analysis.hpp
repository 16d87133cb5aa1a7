// All that can be said of a finished fit. Each part is computed when it is first asked for.
#pragma once

#include <array>

#include "infer/intervals/wald.hpp"
#include "infer/risk/tuning.hpp"

namespace glmamp {

struct LikelihoodRatio {
  double statistic = not_a_number, df = not_a_number, p_value = not_a_number;
};

class Analysis {
 public:
  // The task starts from the fit, which is refined so that the results depend on neither its solver nor its tolerance.
  Analysis(const Task& task, Outcome outcome);

  // The validation must be the same at every call.
  const HeldOut& held_out(const Validation& validation);
  const Wald& wald(bool classical);
  const LikelihoodRatio& likelihood_ratio(In tested, bool classical);
  const Effective& effective();
  Vector outliers() const;

 private:
  const Vector& leverages();
  std::string obstacle() const;
  bool is_penalised() const;
  Wald penalised_wald();
  Wald wald_without_penalty() const;

  Fitter fit_;
  Outcome outcome_;
  Vector own_estimates_;  // the start, where it is one of many minimisers
  std::optional<HeldOut> held_out_;
  std::optional<Vector> leverages_;
  std::optional<Effective> effective_;
  std::array<std::optional<Wald>, 2> walds_;
  struct Test {
    std::vector<double> tested;
    bool classical;
    LikelihoodRatio result;
  };
  std::optional<Test> test_;
};

}  // namespace glmamp
