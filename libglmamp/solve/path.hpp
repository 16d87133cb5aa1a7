// Whole fits, one penalty after another, each from the last.
#pragma once

#include "solve/estimator.hpp"

namespace glmamp {

struct Strength {
  double l1, l2;
};

// All that defines a fit. The arrays are borrowed.
struct Task {
  Context* context;
  std::shared_ptr<const Storage> storage;
  In weights;
  In copies;  // the independent observations that each row stands for; empty if each is one
  ColumnSettings columns;
  LossSettings loss;
  PenaltySettings penalty;
  SolverSettings solver;
  Index max_iterations;

  Task at(Strength strength) const;
  Task starting_from(const Coefficients& start) const;
};

class Fitter {
 public:
  explicit Fitter(const Task& task);

  Outcome solve();
  // Carries on from the present fit.
  Outcome solve(Strength strength);
  void free_matrices() { estimator_.free_matrices(); }

  const Task& task() const { return task_; }
  const Coordinates& coordinates() const { return prepared_.coordinates; }
  const Estimator& estimator() const { return estimator_; }
  const Problem& problem() const { return estimator_.problem(); }
  const Iterate& iterate() const { return estimator_.solver().iterate(); }
  // The derivative of each row's weighted loss; at a kink, the one that proves the fit optimal.
  Vector scores() const;
  Coefficients coefficients() const { return estimator_.coefficients(task_.penalty); }

 private:
  Task task_;
  PreparedDesign prepared_;
  Estimator estimator_;
};

// What a path keeps of each fit.
struct PathPoint {
  PathPoint(const Fitter& fit, Outcome outcome);
  Coefficients coefficients(Index columns) const;

  Strength strength;
  Outcome outcome;
  Certificate certificate;
  double scale, intercept;
  std::vector<Index> support;
  Vector slopes;  // on the support
};

// The penalties base + t direction, for `length` values of t that fall geometrically by `ratio` (NaN to choose it).
// Under a loss of the residuals, the direction's l2 is per unit of their spread.
struct GridSettings {
  Strength base, direction;
  Index length;
  double ratio;
};

struct Grid {
  std::vector<Strength> strengths;
  Coefficients start;  // the fit with every penalised coefficient at zero
  double step = 1;     // the ratio of each strength to the one before, in the part that varies

  void extend(Index count);
  // The length at which it would end lower by this factor.
  Index length_to(double factor) const;
};

Grid automatic_grid(const Task& task, const GridSettings& settings);

}  // namespace glmamp
