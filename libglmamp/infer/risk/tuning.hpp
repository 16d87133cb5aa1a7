// The risk of a fit or of each point of a path, by leverages where they can be trusted and by folds where not.
#pragma once

#include "infer/risk/curve.hpp"

namespace glmamp {

struct HeldOut {
  Vector predictors;
  Risk risk;
  std::string method;
};

HeldOut hold_out(const Fitter& fit, const Validation& validation);

struct PathSettings {
  std::vector<Strength> strengths;  // empty for an automatic grid
  GridSettings grid;
  bool may_stop;
  Validation validation;
  Measure measure;
  std::function<void(const PathPoint&)> report;
};

class TunedPath {
 public:
  TunedPath(const Task& task, const PathSettings& settings);

  struct Choice {
    Index best, one_standard_error;
  };
  Choice choose(Measure measure) const;
  bool is_validated_by(const Validation& validation) const;

  // In the order of the given strengths.
  std::vector<PathPoint> points;
  std::vector<Risk> risks;
  std::string method = "none";
  Outcome outcome = Outcome::converged;

 private:
  // Returns whether the grid ended too soon, and a deeper one should be followed instead.
  bool follow(Task task, const PathSettings& settings, const Grid& grid, bool may_deepen);
  void restore_order();

  std::vector<Index> order_;  // of the given strengths, from the strongest
  std::optional<RiskCurve> curve_;
  Validation validation_;
  std::vector<double> labels_;  // a copy of its own
};

}  // namespace glmamp
