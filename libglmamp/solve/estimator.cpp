#include "solve/estimator.hpp"

#include "core/error.hpp"
#include "solve/passing/mlvamp.hpp"
#include "solve/passing/robust_amp.hpp"

namespace glmamp {
namespace {

bool has_scale(const LossSettings& settings) {
  return !settings.callbacks && (settings.name == "huber" || settings.name == "logcosh");
}

std::optional<ScaleSearch> scale_search(const LossSettings& settings, const Response& response, const Vector& weights) {
  if (!has_scale(settings) || settings.name != "huber" || !std::isnan(settings.scale)) return std::nullopt;
  return ScaleSearch(response.y, weights);
}

void check_for_robust_amp(const Problem& problem) {
  const LossForm form = problem.loss->traits().form;
  require(form == LossForm::residual || form == LossForm::general,
          "the solver amp needs a loss of the residuals: square, huber, logcosh, absolute or quantile");
  require(problem.penalty.is_absent(), "the solver amp takes no penalty and no bounds");
  require(problem.design.total_rows() > problem.design.columns(),
          "the solver amp needs more rows than coefficients, but there are ", problem.design.total_rows(), " rows and ",
          problem.design.columns(), " coefficients");
}

Message first_message(const char* name, In given, Index length, double precision) {
  require(given.empty() || std::ssize(given) == length, name, " has length ", given.size(), ", but must have length ",
          length);
  return {as_vector(given), precision};
}

}  // namespace

std::unique_ptr<Loss> loss_at_scale(const LossSettings& settings, double scale) {
  if (settings.callbacks) return make_loss(settings.callbacks);
  return make_loss(settings.name, {settings.threshold * scale, settings.tau});
}

Estimator::Estimator(PreparedDesign& prepared, const LossSettings& loss, const PenaltySettings& penalty,
                     const SolverSettings& solver)
    : prepared_(prepared),
      coordinates_(prepared.coordinates),
      loss_settings_(loss),
      response_(loss, loss_at_scale(loss, 1)->traits(), coordinates_.weights(), coordinates_.settings().intercept),
      offset_(as_vector(loss.offset)),
      fixed_scale_(!has_scale(loss)         ? not_a_number
                   : std::isnan(loss.scale) ? 1
                                            : loss.scale),
      scale_search_(scale_search(loss, response_, coordinates_.weights())),
      clipping_(response_.y, coordinates_.weights(), loss_at_scale(loss, 1)->traits()),
      loss_(coordinates_.design().context(), loss_at_scale(loss, scale()), clipping_.y(), coordinates_.weights(),
            response_.offset),
      problem_{coordinates_.design(), coordinates_.column_lengths(), &loss_, coordinates_.penalty(penalty),
               solver.tolerance},
      solver_(problem_, methods(solver), start(solver), coordinates_.settings().solver == SolverKind::automatic),
      clipped_loss_(clipping_.removed(loss_.function(), solver_.iterate().z)),
      is_penalised_(penalty.is_given()) {
  loss_settings_.y = loss_settings_.offset = {};
  set_tolerances(solver);
  if (!problem_.has_callbacks()) null_excess_ = solver_.iterate().certificate.objective - loss_.lower_bound();
}

void Estimator::set_tolerances(const SolverSettings& solver) {
  const bool settles = problem_.penalty.is_zero() && coordinates_.settings().solver == SolverKind::automatic;
  problem_.tolerance = solver.tolerance;
  problem_.coefficient_tolerance = settles ? solver.coefficient_tolerance : infinity;
}

Vector Estimator::start(const SolverSettings& settings) const {
  const Design& design = problem_.design;
  const Index p = design.scales().size();
  Vector x =
      coordinates_.to_solver({settings.start_intercept - response_.shift,
                              settings.start.empty() ? Vector(Vector::Zero(p)) : Vector(as_vector(settings.start))});
  if (design.constant() != 0 && std::isnan(settings.start_intercept))
    x[0] = response_.null_intercept / design.constant();
  return x;
}

std::vector<MethodMaker> Estimator::methods(const SolverSettings& settings) {
  if (coordinates_.settings().solver == SolverKind::automatic) return automatic_methods(problem_);
  if (coordinates_.settings().solver == SolverKind::robust_amp) {
    check_for_robust_amp(problem_);
    return {[](const Problem& problem, const Vector& x) { return std::make_unique<RobustAmp>(problem, x); }};
  }
  const Message to_penalty = first_message("h1x", settings.h1x, problem_.design.columns(), settings.q1x);
  const Message from_loss = first_message("h2z", settings.h2z, problem_.design.rows(), settings.q2z);
  return {[this, to_penalty, from_loss, damping = settings.damping](const Problem& problem, const Vector& x) {
    if (!prepared_.linear_step) prepared_.linear_step.emplace(problem.design);
    return std::make_unique<Mlvamp>(
        problem, *prepared_.linear_step,
        Message{to_penalty.mean.size() > 0 ? to_penalty.mean : x, to_penalty.precision},
        Message{from_loss.mean.size() > 0 ? from_loss.mean : problem.design.multiply(x), from_loss.precision}, damping);
  }};
}

Outcome Estimator::step() {
  if (response_.hopeless) return Outcome::no_finite_solution;
  if (loss_changed_) {
    loss_.replace(loss_at_scale(loss_settings_, scale()));
    solver_.retarget();
    loss_changed_ = false;  // only now, because both calls can be cancelled
  }
  const Outcome outcome = solver_.step();
  const Vector& z = solver_.iterate().z;
  clipped_loss_ = clipping_.removed(loss_.function(), z);
  if (outcome != Outcome::converged && outcome != Outcome::stalled) return outcome;
  if (clipping_.widen(z, loss_settings_.threshold * scale())) {
    loss_changed_ = true;
    if (coordinates_.settings().solver == SolverKind::automatic) solver_.replace_methods(automatic_methods(problem_));
  } else if (outcome == Outcome::converged && scale_search_) {
    loss_changed_ = update_scale();
  }
  return loss_changed_ ? Outcome::running : outcome;
}

// Returns whether it has moved.
bool Estimator::update_scale() {
  const Certificate& certificate = solver_.iterate().certificate;
  const bool perfect = certificate.magnitude <= 1e-20 * null_excess_ &&
                       certificate.magnitude <= rounding_error(problem_, solver_.iterate());
  if (perfect) return false;
  const double accuracy = std::clamp(0.01 * std::sqrt(certificate.aim / certificate.magnitude), 1e-9, 1e-3);
  return !scale_search_->update(response_.y - solver_.iterate().z, is_penalised_, accuracy);
}

void Estimator::change_penalty(const PenaltySettings& penalty, const SolverSettings& solver) {
  const auto shape = [&] {
    return std::array{problem_.penalty.has_kinks(), problem_.penalty.is_absent(), problem_.has_gap()};
  };
  const auto old_shape = shape();
  problem_.penalty = coordinates_.penalty(penalty);
  set_tolerances(solver);
  is_penalised_ = penalty.is_given();
  if (scale_search_) scale_search_->forget();
  if (coordinates_.settings().solver == SolverKind::robust_amp) check_for_robust_amp(problem_);
  if (coordinates_.settings().solver == SolverKind::automatic && shape() != old_shape)
    solver_.replace_methods(automatic_methods(problem_));
  solver_.retarget();
}

Coefficients Estimator::coefficients(const PenaltySettings& penalty) const {
  Coefficients result = coordinates_.to_caller(solver_.iterate().x, penalty);
  result.intercept += response_.shift;
  return result;
}

Vector Estimator::linear_predictor() const {
  Vector sum = solver_.iterate().z.array() + response_.shift;
  if (offset_.size() > 0) sum += offset_;
  return sum;
}

std::optional<Vector> Estimator::inspect(std::string_view name) const {
  std::optional<Vector> value = solver_.method() != nullptr ? solver_.method()->inspect(name) : std::nullopt;
  if (value && name == "adjusted_residuals") *value += response_.y - clipping_.y();
  return value;
}

Certificate Estimator::certificate() const {
  Certificate result = solver_.iterate().certificate;
  // The scores of a perfect fit are all rounding. Zero scores give it a gap, which is set against the loss at the
  // start.
  if (const double excess = result.objective - loss_.lower_bound();
      std::isnan(result.gap) && result.kkt > 1e-6 && excess <= 1e-9 * null_excess_) {
    result.gap = std::max(excess, 0.0);
    result.magnitude = null_excess_;
  }
  result.objective += clipped_loss_;
  for (double* amount : {&result.objective, &result.gap, &result.magnitude}) *amount *= coordinates_.mean_weight();
  return result;
}

}  // namespace glmamp
