// A path that goes as far as its risk calls for, and the choice of a point on it.
#pragma once

#include "infer/risk/curve.hpp"

namespace glmamp {

struct HeldOut {
  Vector predictors;
  Risk risk;
  std::string method, note;
};

HeldOut hold_out(const Fitter& fit, Validation validation);

struct Penalties {
  std::vector<Strength> strengths;  // empty for an automatic grid
  GridSettings grid;
};

struct PathSettings {
  std::vector<Penalties> families;  // one for each alpha
  bool may_stop;
  Validation validation;
  Measure measure;
  std::function<void(const PathPoint&)> report;
};

class TunedPath {
 public:
  TunedPath(const Task& task, const PathSettings& settings, const Penalties& penalties);

  struct Choice {
    Index best, one_standard_error;
  };
  Choice choose(Measure measure) const;
  bool is_validated_by(const Validation& validation) const;

  // In the order of the given strengths.
  std::vector<PathPoint> points;
  std::vector<Risk> risks;
  std::string method = "none", note;
  Outcome outcome = Outcome::converged;
  Measure measure;  // that it was run for

 private:
  // The curve outlives a cancellation in `kept`.
  void follow(Task task, const PathSettings& settings, const Penalties& penalties, std::optional<RiskCurve>& kept);
  void restore_order();

  std::vector<Index> order_;  // of the given strengths, from the strongest
  Validation validation_;
  std::vector<double> labels_;  // a copy of its own
};

// The path of the family that reaches the least risk.
TunedPath tune(const Task& task, PathSettings settings);

}  // namespace glmamp
