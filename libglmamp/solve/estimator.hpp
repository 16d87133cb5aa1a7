// One fit, from the caller's settings to results on the caller's scale.
#pragma once

#include "design/ridge_solver.hpp"
#include "solve/clipping.hpp"
#include "solve/coordinates.hpp"
#include "solve/response.hpp"
#include "solve/scale_search.hpp"
#include "solve/solver.hpp"

namespace glmamp {

// What fits with the same design and weights share, whatever their response and penalty.
struct PreparedDesign {
  Coordinates coordinates;
  std::optional<RidgeSolver> linear_step;  // MLVAMP's, made at its first use
};

std::unique_ptr<Loss> loss_at_scale(const LossSettings& settings, double scale);

class Estimator {
 public:
  Estimator(PreparedDesign& prepared, const LossSettings& loss, const PenaltySettings& penalty,
            const SolverSettings& solver);

  Outcome step();

  // Carries on from the present fit, and keeps its Gram matrices. The factors and bounds must be the same as before.
  void change_penalty(const PenaltySettings& penalty, const SolverSettings& solver);
  void free_matrices() { solver_.free_matrices(); }

  Coefficients coefficients(const PenaltySettings& penalty) const;
  Vector linear_predictor() const;
  // On the caller's scale.
  Certificate certificate() const;
  // The part of that objective which is not in the solver's, in the solver's units.
  double clipped_loss() const { return clipped_loss_; }
  // The method's own quantities, by their names among a fit's results.
  std::optional<Vector> inspect(std::string_view name) const;
  double scale() const { return scale_search_ ? scale_search_->scale() : fixed_scale_; }

  const Coordinates& coordinates() const { return coordinates_; }
  const Problem& problem() const { return problem_; }
  const Response& response() const { return response_; }
  const Solver& solver() const { return solver_; }

 private:
  void set_tolerances(const SolverSettings& solver);
  bool update_scale();
  Vector start(const SolverSettings& settings) const;
  std::vector<MethodMaker> methods(const SolverSettings& settings);

  PreparedDesign& prepared_;
  const Coordinates& coordinates_;
  LossSettings loss_settings_;
  Response response_;
  Vector offset_;  // the caller's
  double fixed_scale_;
  std::optional<ScaleSearch> scale_search_;
  Clipping clipping_;
  WeightedLoss loss_;
  Problem problem_;
  Solver solver_;
  double null_excess_ = 0;  // the objective at the start, above the loss's infimum
  double clipped_loss_ = 0;
  bool is_penalised_;
  bool loss_changed_ = false;
};

}  // namespace glmamp
