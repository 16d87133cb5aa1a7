// The risk of a fit or of each point of a path, by leverages where they can be trusted and by folds where not.
#pragma once

#include "infer/risk/folds.hpp"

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
  Estimate Risk::*measure;
  std::function<void(const PathPoint&)> report;
};

class TunedPath {
 public:
  TunedPath(const Task& task, const PathSettings& settings);

  // In the order of the given strengths.
  std::vector<PathPoint> points;
  std::vector<Risk> risks;
  Index best = 0, one_standard_error = 0;
  std::string method = "none";
  Outcome outcome = Outcome::converged;

 private:
  void follow(Task task, const PathSettings& settings);
  void refit(const Task& task, const PathSettings& settings, const Judge& judge, const std::vector<bool>& reliable);
  void choose(Estimate Risk::*measure);
  void restore_order();

  std::vector<Index> order_;  // of the given strengths, from the strongest
};

}  // namespace glmamp
